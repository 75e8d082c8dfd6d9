"""Stores what actors change. Many tables' writes share a transaction, each fenced by its epoch."""

import asyncio
import functools
import time
from collections.abc import Callable, Iterable
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.utils import CursorWrapper
from django.db.models import Field, Model

from tables.models import Table
from tables.store.lanes import OUTAGE, Lane

# While several tables are writing, commits are this far apart, so that each carries more.
GATHER_SECONDS = 0.008


class LostTableError(Exception):
    """Another actor has claimed the table, or may have. This one must show nothing more."""


class Write:
    """One table's changes, which are stored all together or not at all."""

    __slots__ = ("_rows", "_steps", "table")

    def __init__(self, table: Table) -> None:
        self.table = table
        self._rows: dict[int, tuple[Model, dict[str, Any]]] = {}  # by identity: a new row has no key yet
        self._steps: list[Callable[[], object]] = []

    def __bool__(self) -> bool:
        return bool(self._rows or self._steps)

    def set(self, row: Model, **values: Any) -> None:
        """Changes the row in memory now, and in the database with this write. A new row is inserted."""
        self._rows.setdefault(id(row), (row, {}))[1].update(values)
        for name, value in values.items():
            setattr(row, name, value)

    def then(self, step: Callable[[], object]) -> None:
        """Runs ORM code last, in the same transaction."""
        self._steps.append(step)

    def apply(self, db: BaseDatabaseWrapper, cursor: CursorWrapper) -> bool:
        table = self.table
        _, changed = self._rows.get(id(table), (table, {}))
        _update(db, cursor, table, ("epoch", *changed), " AND epoch = %s", [table.epoch])
        if not cursor.rowcount:
            return False
        for row, changed in self._rows.values():
            if row._state.adding:
                _insert(db, cursor, row)
            elif row is not table:
                _update(db, cursor, row, tuple(changed))
        for step in self._steps:
            step()
        return True

    def stored(self) -> None:
        for row, _ in self._rows.values():
            row._state.adding = False


# Compiling a query costs the ORM many times what running these does, so their SQL is made once.
@functools.lru_cache(maxsize=512)
def _statement(model: type[Model], names: tuple[str, ...] | None) -> tuple[str, list["Field[Any, Any]"]]:
    meta = model._meta
    if names is None:
        fields = [field for field in meta.concrete_fields if not field.primary_key]
        columns, places = ", ".join(f'"{field.column}"' for field in fields), ", ".join(["%s"] * len(fields))
        return f'INSERT INTO "{meta.db_table}" ({columns}) VALUES ({places})', fields
    fields = [field for field in meta.concrete_fields if field.attname in names]
    assignments = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f'UPDATE "{meta.db_table}" SET {assignments} WHERE id = %s', fields


def _values(db: BaseDatabaseWrapper, row: Model, fields: Iterable["Field[Any, Any]"]) -> list[Any]:
    return [field.get_db_prep_save(getattr(row, field.attname), db) for field in fields]


def _insert(db: BaseDatabaseWrapper, cursor: CursorWrapper, row: Model) -> None:
    sql, fields = _statement(type(row), None)
    if db.vendor == "sqlite":
        cursor.execute(sql, _values(db, row, fields))
        row.pk = cursor.lastrowid
    else:
        cursor.execute(sql + " RETURNING id", _values(db, row, fields))
        [row.pk] = cursor.fetchone()


def _update(
    db: BaseDatabaseWrapper,
    cursor: CursorWrapper,
    row: Model,
    names: tuple[str, ...],
    condition: str = "",
    condition_values: Iterable[int] = (),
) -> None:
    sql, fields = _statement(type(row), names)
    cursor.execute(sql + condition, [*_values(db, row, fields), row.pk, *condition_values])


def _commit(writes: list[Write]) -> list[Exception | None]:
    db = connections[DEFAULT_DB_ALIAS]
    try:
        with transaction.atomic(), db.cursor() as cursor:
            return [None if write.apply(db, cursor) else LostTableError() for write in writes]
    except OUTAGE:
        raise
    except Exception as fault:
        # One table's bad write must not fail the others that shared its transaction.
        return [fault] if len(writes) == 1 else [_commit([write])[0] for write in writes]


class Writer:
    """Each actor has one write under way at most, which bounds the queue."""

    def __init__(self, lane: Lane) -> None:
        self._lane = lane
        self._queue: list[tuple[Write, asyncio.Future[None]]] = []
        self._draining: asyncio.Task[None] | None = None
        self._last_table: int | None = None
        self._last_commit = 0.0

    async def save(self, write: Write) -> None:
        """After any error the outcome is unknown, so the caller must drop what it remembers."""
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._queue.append((write, done))
        if self._draining is None:
            self._draining = asyncio.create_task(self._drain())
        await done
        write.stored()

    async def _drain(self) -> None:
        try:
            while self._queue:
                early = self._last_commit + GATHER_SECONDS - time.monotonic()
                if early > 0 and self._queue[0][0].table.pk != self._last_table:
                    await asyncio.sleep(early)
                await self._commit_queue()
        finally:
            self._draining = None

    async def _commit_queue(self) -> None:
        batch, self._queue = self._queue, []
        self._last_commit = time.monotonic()
        self._last_table = batch[0][0].table.pk if len(batch) == 1 else None
        try:
            errors = await self._lane.run(_commit, [write for write, _ in batch])
        except Exception as outage:
            errors = [outage] * len(batch)
        for (_, done), error in zip(batch, errors, strict=True):
            if done.cancelled():
                continue
            if error:
                done.set_exception(error)
            else:
                done.set_result(None)
