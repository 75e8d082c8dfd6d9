"""The driver's connection, which prepares statements only if no pooler is in between."""

from typing import Any, Self

import psycopg


class Connection(psycopg.Connection[Any]):
    @classmethod
    def connect(cls, *args: Any, **options: Any) -> Self:
        connection = super().connect(*args, **options)
        # A pooler makes up the process id that it greets us with. Behind one, a statement's name may
        # be unknown to the next session, or stand for another process's statement there.
        is_direct = connection.execute("SELECT pg_backend_pid()").fetchone() == (connection.info.backend_pid,)
        if is_direct and connection.prepare_threshold is None:
            connection.prepare_threshold = 1  # only the writer's cursor heeds this
        return connection
