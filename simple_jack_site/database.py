"""Brings the database up to this version, safely."""

import contextlib
import sqlite3
import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from simple_jack_site.tenancy import alone

_MIGRATION_LOCK = 0x5A10


def prepare_database() -> None:
    with alone("migrating"), _alone_on_postgresql():
        executor = MigrationExecutor(connection)
        applied, known = executor.loader.applied_migrations, executor.loader.disk_migrations
        if unknown := sorted(name for app, name in applied if app == "tables" and (app, name) not in known):
            raise ImproperlyConfigured(
                f"This database was written by a newer Simple Jack (migration {unknown[-1]}). "
                "Upgrade, or restore a backup."
            )
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            if applied and connection.vendor == "sqlite":
                copy = settings.HOME / f"before-upgrade-{datetime.now(UTC):%Y%m%d-%H%M%S}.sqlite3"
                copy_sqlite(copy)
                print(f"Upgrading the database. A copy of it is in {copy}", file=sys.stderr)
            call_command("migrate", interactive=False, verbosity=0)
    connection.close()


def copy_sqlite(target: Path) -> None:
    """A whole copy, even while a server is writing."""
    connection.ensure_connection()
    with contextlib.closing(sqlite3.connect(target)) as copy:
        connection.connection.backup(copy)


@contextlib.contextmanager
def _alone_on_postgresql() -> Iterator[None]:
    """Servers on other machines share no file lock with us."""
    if connection.vendor != "postgresql":
        yield
        return
    import psycopg

    # Outside the pool, which would hide why it cannot connect behind a time-out.
    with (
        connection.wrap_database_errors,
        psycopg.connect(**connection.get_connection_params(), autocommit=True) as own,
    ):
        own.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        yield
