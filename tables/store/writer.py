"""Stores what actors change. Many tables' writes share a transaction, each fenced by its epoch."""

import asyncio
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

from tables.store.batches import Batcher
from tables.store.statements import Statement, statements
from tables.store.threads import OUTAGE, DatabaseThread
from tables.store.write import Write

# While several tables are writing, commits are this far apart, so that each carries more.
GATHER_SECONDS = 0.008
UNHURRIED_SECONDS = 0.04  # when none of the writes is a move, which someone is waiting to see


class LostTableError(Exception):
    """Another actor has claimed the table, or may have. This one must show nothing more."""


class _Job(NamedTuple):
    statements: list[Statement]
    steps: list[Callable[[], object]]


def _apply(cursor: Any, job: _Job) -> LostTableError | None:
    for place, (sql, values, new_rows) in enumerate(job.statements):
        if not cursor.execute(sql, values).rowcount and place == 0:
            return LostTableError()
        if new_rows:
            for row, key in zip(new_rows, cursor.fetchone() or [cursor.lastrowid], strict=True):
                row.pk = key
    for step in job.steps:
        step()
    return None


def _cursor(db: BaseDatabaseWrapper) -> Any:
    """The driver's own. On PostgreSQL, unlike Django's, it has the server prepare each statement once."""
    if db.connection is None:
        db.ensure_connection()
    return db.connection.cursor() if db.vendor == "sqlite" else db.Database.Cursor(db.connection)  # type: ignore[attr-defined]


def _transact(db: BaseDatabaseWrapper, jobs: list[_Job]) -> list[Exception | None]:
    cursor = _cursor(db)
    if any(job.steps for job in jobs):  # Django's transaction is slow, but the ORM must know of it
        with transaction.atomic():
            return [_apply(cursor, job) for job in jobs]
    if len(jobs) == len(jobs[0].statements) == 1:  # which is a transaction by itself
        return [_apply(cursor, jobs[0])]
    cursor.execute("BEGIN IMMEDIATE" if db.vendor == "sqlite" else "BEGIN")
    try:
        outcomes: list[Exception | None] = [_apply(cursor, job) for job in jobs]
        db.connection.commit()
    except BaseException:
        db.connection.rollback()
        raise
    return outcomes


def _commit(jobs: list[_Job]) -> list[Exception | None]:
    db = connections[DEFAULT_DB_ALIAS]
    try:
        with db.wrap_database_errors:
            return _transact(db, jobs)
    except OUTAGE:
        raise
    except Exception as fault:
        # One table's bad write must not fail the others that shared its transaction.
        return [fault] if len(jobs) == 1 else [_commit([job])[0] for job in jobs]


class Writer:
    """Each actor has one write under way at most, which bounds the queue."""

    def __init__(self, thread: DatabaseThread) -> None:
        self._thread = thread
        self._batcher: Batcher[_Job, None] = Batcher(self._commit)
        self._last_table: object = None
        self._last_commit = 0.0

    async def save(self, write: Write) -> None:
        """After any error the outcome is unknown, so the caller must drop what it remembers."""
        table = write.table
        gap = GATHER_SECONDS if write.is_urgent or not table.pace_ms else UNHURRIED_SECONDS
        is_alone, self._last_table = self._last_table == table.pk, table.pk
        job = _Job(statements(write), write.steps)
        await self._batcher.submit(job, leave_at=self._last_commit + (0 if is_alone else gap))
        for row, _ in write.rows.values():
            row._state.adding = False

    def _commit(self, jobs: list[_Job]) -> asyncio.Future[list[Exception | None]]:
        self._last_commit = time.monotonic()
        return self._thread.run(_commit, jobs)
