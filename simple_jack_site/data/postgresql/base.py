"""Django's database backend. It looks for this file and class by name."""

from typing import Any

from django.db.backends.postgresql import base

from tables.store.threads import END_IF_IDLE


class DatabaseWrapper(base.DatabaseWrapper):
    def set_autocommit(self, autocommit: bool, *args: Any, **options: Any) -> None:
        super().set_autocommit(autocommit, *args, **options)
        if not autocommit:  # which is how `atomic` begins
            with self.wrap_database_errors:
                self.connection.execute(END_IF_IDLE)

    def chunked_cursor(self) -> Any:
        """Outside a transaction, a cursor on the server would have to outlive it."""
        return super().chunked_cursor() if self.in_atomic_block else self.cursor()
