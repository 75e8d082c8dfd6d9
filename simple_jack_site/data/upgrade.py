"""Brings the database up to this version, safely."""

import contextlib
import itertools
import sqlite3
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from simple_jack_site.data.access import no_server
from simple_jack_site.data.locks import PRIVATE, alone

_MIGRATION_LOCK = 0x5A10
_QUIET_TRIES = 20


def prepare_database() -> None:
    with upgrading() as is_behind:
        if is_behind:
            run_migrations()
    connection.close()


def run_migrations() -> None:
    call_command(migrate.Command(), interactive=False, verbosity=0)


@contextlib.contextmanager
def upgrading() -> Iterator[bool]:
    """Makes it safe to migrate, and says whether there is any need to."""
    with changing_alone():
        if connection.vendor == "sqlite" and not sqlite_file().exists():
            sqlite_file().touch(PRIVATE)
        executor = MigrationExecutor(connection)
        refuse_if_newer(executor, "This database", "Upgrade, or restore a backup.")
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            yield False
            return
        with no_server("this version upgrades the database"):
            if executor.loader.applied_migrations and connection.vendor == "sqlite":
                copy = backup_path("before-upgrade")
                copy_sqlite(copy)
                print(f"Upgrading the database. A copy of it is in {copy}", file=sys.stderr)
            yield True


def refuse_if_newer(executor: MigrationExecutor, what: str, advice: str) -> None:
    applied, known = executor.loader.applied_migrations, executor.loader.disk_migrations
    if unknown := sorted(name for app, name in applied if app == "tables" and (app, name) not in known):
        raise ImproperlyConfigured(
            f"{what} was written by a newer Simple Jack (migration {unknown[-1]!a}). {advice}"
        )


def sqlite_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def backup_path(occasion: str) -> Path:
    """An unused name in the data folder."""
    while (path := Path(settings.HOME, f"{occasion}-{time.strftime('%Y%m%d-%H%M%S')}.backup")).exists():
        time.sleep(0.1)
    return path


def copy_sqlite(target: Path) -> None:
    """A whole copy in one file, even while a server is writing."""
    connection.ensure_connection()
    target.touch(PRIVATE)
    try:
        with connection.wrap_database_errors, contextlib.closing(sqlite3.connect(target)) as copy:
            connection.connection.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
    except BaseException:
        target.unlink()  # half a copy would pass for a backup
        raise


def disconnect() -> None:
    connection.close()
    if close_pool := getattr(connection, "close_pool", None):
        close_pool()


@contextlib.contextmanager
def changing_alone() -> Iterator[None]:
    """One process at a time migrates or restores."""
    with alone(settings.HOME, "migrating"):
        is_shared = connection.vendor == "postgresql"  # with other machines, which have no part in that lock
        with _holding_the_advisory_lock() if is_shared else contextlib.nullcontext():
            yield


@contextlib.contextmanager
def _holding_the_advisory_lock() -> Iterator[None]:
    """It is a transaction's lock, since behind a pooler a session's would outlive us."""
    import psycopg

    # Outside the pool, which would hide why it cannot connect behind a time-out.
    with connection.wrap_database_errors, psycopg.connect(**connection.get_connection_params()) as own:
        for tries in itertools.count(1):
            if own.execute("SELECT pg_try_advisory_xact_lock(%s)", [_MIGRATION_LOCK]).fetchone() == (True,):
                break
            own.rollback()  # or those who wait could take all of a pooler's sessions from the one who works
            if tries == _QUIET_TRIES:
                print("Waiting for another process to finish changing the database.", file=sys.stderr)
            time.sleep(0.1)
        own.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        yield
