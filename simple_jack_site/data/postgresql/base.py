"""Django's database backend. It looks for this file and class by name."""

from typing import Any

from django.db.backends.postgresql import base

from tables.store.threads import END_IF_IDLE


def _is_direct(connection: Any) -> bool:
    """Behind a pooler, a prepared statement's name may be unknown to the next session, or stand for another.

    A pooler makes up the process id that it greets us with.
    """
    connection.autocommit = True
    return bool(connection.execute("SELECT pg_backend_pid()").fetchone() == (connection.info.backend_pid,))


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        if not self.pool and connection.prepare_threshold is None and _is_direct(connection):
            connection.prepare_threshold = 1  # only the writer's cursor heeds this
        return connection

    def set_autocommit(self, autocommit: bool, *args: Any, **options: Any) -> None:
        super().set_autocommit(autocommit, *args, **options)
        if not autocommit:  # which is how `atomic` begins
            with self.wrap_database_errors:
                self.connection.execute(END_IF_IDLE)

    def chunked_cursor(self) -> Any:
        """Outside a transaction, a cursor on the server would have to outlive it."""
        return super().chunked_cursor() if self.in_atomic_block else self.cursor()
