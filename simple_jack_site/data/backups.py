"""A backup is an SQLite file, whichever database it came from, and goes back into either."""

import contextlib
import itertools
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper as SQLite
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from simple_jack_site.data import spoiled_rounds, upgrade
from simple_jack_site.data.access import no_server
from simple_jack_site.data.locks import PRIVATE
from tables.models import Lease

_ALIAS = "backup"
_BATCH = 500


def back_up(target: Path) -> None:
    """The data as it is at one moment, in whatever version it is. Servers may go on writing."""
    is_sqlite = connection.vendor == "sqlite"
    if (is_sqlite and not upgrade.sqlite_file().exists()) or not _is_ours(connection):
        place = settings.HOME if is_sqlite else "the database at DATABASE_URL"
        raise ImproperlyConfigured(f"There is no data in {place}.")
    if is_sqlite:
        upgrade.copy_sqlite(target)
        return
    live = MigrationExecutor(connection)
    upgrade.refuse_if_newer(live, "This database", "Back it up with that version.")
    version = [key for key in live.loader.applied_migrations if key in live.loader.graph.nodes]
    target.touch(PRIVATE)
    with _opened(target) as file:
        executor = MigrationExecutor(file)
        steps = executor.migration_plan(executor.loader.graph.leaf_nodes())
        plan = [(step, backwards) for step, backwards in steps if (step.app_label, step.name) in version]
        models = executor.migrate(version, plan).apps.get_models(include_auto_created=True)
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            _copy_rows(models, connection, file)


def restore(backup: BinaryIO) -> Path | None:
    """Replaces all the data, or none of it. Gives the file that keeps what was there."""
    with tempfile.TemporaryDirectory(dir=settings.HOME) as folder:
        draft = Path(folder, "draft")
        draft.touch(PRIVATE)
        with draft.open("wb") as file:
            shutil.copyfileobj(backup, file)
        models = _check_and_upgrade(draft)
        with upgrade.changing_alone(), no_server("you restore"):
            kept = _swap_files(draft) if connection.vendor == "sqlite" else _swap_rows(draft, models)
            upgrade.run_migrations()  # nothing is left to migrate, but it adds the permissions of new models
            spoiled_rounds.mark(_rounds_finished_in(kept) if kept else {})
    return kept


def _rounds_finished_in(kept: Path) -> dict[str, int] | None:
    with _opened(kept):
        return spoiled_rounds.rounds_finished(_ALIAS)


def _check_and_upgrade(draft: Path) -> list[type[Model]]:
    with _opened(draft) as file:
        try:
            with file.cursor() as cursor:
                cursor.execute("PRAGMA quick_check")
                is_whole = cursor.fetchone() == ("ok",) and _is_ours(file)
        except DatabaseError:
            is_whole = False
        if not is_whole:
            raise ImproperlyConfigured("That is not a Simple Jack backup, or it is damaged.")
        executor = MigrationExecutor(file)
        upgrade.refuse_if_newer(executor, "That backup", "Upgrade first.")
        state = executor.migrate(executor.loader.graph.leaf_nodes())
        Lease.objects.using(_ALIAS).all().delete()  # their processes are gone
        return state.apps.get_models(include_auto_created=True)


def _swap_files(draft: Path) -> Path | None:
    """The old database is moved and never read, since its being damaged may be why we are here."""
    live = upgrade.sqlite_file()
    kept = upgrade.backup_path("before-restore") if live.exists() else None
    # A server that was killed leaves its last writes in the log, which must not be laid over the backup.
    for part in ("-wal", "-shm"):
        if not kept:
            Path(f"{live}{part}").unlink(missing_ok=True)
        elif Path(f"{live}{part}").exists():
            Path(f"{live}{part}").replace(f"{kept}{part}")
    if kept:
        live.replace(kept)
        with contextlib.suppress(DatabaseError), _opened(kept) as old, old.cursor() as cursor:
            cursor.execute("PRAGMA journal_mode=DELETE")  # folds the log in
    draft.replace(live)
    return kept


def _swap_rows(draft: Path, models: list[type[Model]]) -> Path | None:
    advice = "Restore into an empty database."
    upgrade.refuse_if_newer(MigrationExecutor(connection), "This database", advice)
    kept = upgrade.backup_path("before-restore") if _is_ours(connection) else None
    if kept:
        back_up(kept)
    upgrade.run_migrations()
    with _opened(draft) as file, transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        _copy_rows(models, file, connection)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    return kept


def _is_ours(db: BaseDatabaseWrapper) -> bool:
    return any(app == "tables" for app, _ in MigrationRecorder(db).applied_migrations())


@contextlib.contextmanager
def _opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """An SQLite file as a second database."""
    described = {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": {}}
    connections[_ALIAS] = file = SQLite(connections[DEFAULT_DB_ALIAS].settings_dict | described, _ALIAS)
    try:
        yield file
    finally:
        file.close()
        del connections[_ALIAS]


def _copy_rows(models: list[type[Model]], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Replaces the target's. In plain SQL, because saving a model would stamp some of its dates afresh."""
    quote = target.ops.quote_name
    # Foreign keys are checked at the commit, so the order does not matter.
    with transaction.atomic(target.alias), target.cursor() as cursor:
        for statement in target.ops.sql_flush(no_style(), [model._meta.db_table for model in models]):
            cursor.execute(statement)
        for model in models:
            fields = model._meta.concrete_fields
            columns = ", ".join(quote(str(field.column)) for field in fields)
            blanks = ", ".join(["%s"] * len(fields))
            insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({blanks})"
            found = model._base_manager.using(source.alias).values_list(*(field.attname for field in fields))
            rows = (
                [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
                for row in found.iterator(_BATCH)
            )
            while batch := list(itertools.islice(rows, _BATCH)):
                cursor.executemany(insert, batch)
