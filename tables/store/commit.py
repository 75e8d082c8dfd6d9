"""Runs on the writing thread: stores many tables' writes in one transaction, each fenced by its epoch."""

from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model

from tables.models import Table
from tables.store.statements import Statement
from tables.store.threads import END_IF_IDLE, OUTAGE
from tables.store.write import BadWriteError, LostTableError, Write


class Job(NamedTuple):
    write: Write
    statements: list[Statement]  # with none, it goes through the ORM


def commit(jobs: list[Job]) -> list[Exception | None]:
    """Each job's outcome. It raises only if the database is away, and then all are unknown."""
    db = connections[DEFAULT_DB_ALIAS]
    try:
        with db.wrap_database_errors:
            return _transact(db, jobs)
    except OUTAGE:
        raise
    except Exception as fault:
        for row in (row for job in jobs for row in job.write.new):
            row.pk = None  # any that it was given has been rolled back
        if len(jobs) > 1:  # one table's bad write must not fail the others
            return [commit([job])[0] for job in jobs]
        bad = BadWriteError()
        bad.__cause__ = fault
        return [bad]


def _transact(db: BaseDatabaseWrapper, jobs: list[Job]) -> list[Exception | None]:
    cursor = _cursor(db)
    if not all(job.statements for job in jobs):  # Django's transaction is slow, but the ORM must know of it
        with transaction.atomic():
            return [_run_sql(cursor, job) if job.statements else _use_orm(job.write) for job in jobs]
    if len(jobs) == len(jobs[0].statements) == 1:  # which is a transaction by itself
        return [_run_sql(cursor, jobs[0])]
    cursor.execute("BEGIN IMMEDIATE" if db.vendor == "sqlite" else f"BEGIN; {END_IF_IDLE}")
    try:
        outcomes: list[Exception | None] = [_run_sql(cursor, job) for job in jobs]
        db.connection.commit()
    except BaseException:
        db.connection.rollback()
        raise
    return outcomes


def _cursor(db: BaseDatabaseWrapper) -> Any:
    """The driver's own. On PostgreSQL, unlike Django's, it has the server prepare each statement once."""
    if db.connection is None:
        db.ensure_connection()
    return db.connection.cursor() if db.vendor == "sqlite" else db.Database.Cursor(db.connection)  # type: ignore[attr-defined]


def _run_sql(cursor: Any, job: Job) -> LostTableError | None:
    for place, (sql, values, new_rows) in enumerate(job.statements):
        if not cursor.execute(sql, values).rowcount and place == 0:
            return LostTableError()
        if new_rows:
            for row, key in zip(new_rows, cursor.fetchone() or [cursor.lastrowid], strict=True):
                row.pk = key
    return None


def _use_orm(write: Write) -> LostTableError | None:
    def changes(row: Model) -> dict[str, Any]:
        return {name: getattr(row, name) for name in write.changed_in(row)}

    table = write.table
    if not Table.objects.filter(pk=table.pk, epoch=table.epoch).update(epoch=table.epoch, **changes(table)):
        return LostTableError()
    for row, _ in write.changed.values():
        if row is not table:
            type(row)._default_manager.filter(pk=row.pk).update(**changes(row))
    for row in write.new:
        row.save(force_insert=True)
    for step in write.steps:
        step()
    return None
