"""Stores what actors change. Many tables' writes share a transaction, each fenced by its epoch."""

import functools
import time
from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.utils import CursorWrapper
from django.db.models import Field, Model
from pydantic_core import to_json

from tables.models import Table
from tables.store.batches import Batcher
from tables.store.lanes import OUTAGE, Lane

# While several tables are writing, commits are this far apart, so that each carries more.
GATHER_SECONDS = 0.008
UNHURRIED_SECONDS = 0.04  # when none of the writes is a move, which someone is waiting to see


class LostTableError(Exception):
    """Another actor has claimed the table, or may have. This one must show nothing more."""


class Write:
    """One table's changes, which are stored all together or not at all."""

    __slots__ = ("_rows", "_steps", "is_urgent", "table")

    def __init__(self, table: Table) -> None:
        self.table = table
        self.is_urgent = table.pace_ms == 0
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
    values = []
    for field in fields:
        value = getattr(row, field.attname)
        if isinstance(value, dict | list):
            value = to_json(value).decode()
        elif isinstance(value, datetime):
            value = db.ops.adapt_datetimefield_value(value)
        values.append(value)
    return values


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
        self._batcher: Batcher[Write, None] = Batcher(self._commit, self._should_wait)
        self._last_table: int | None = None
        self._last_commit = 0.0

    async def save(self, write: Write) -> None:
        """After any error the outcome is unknown, so the caller must drop what it remembers."""
        await self._batcher.submit(write)
        write.stored()

    def _should_wait(self, writes: list[Write]) -> float:
        if writes[0].table.pk == self._last_table:
            return 0  # nobody else is writing
        gap = GATHER_SECONDS if any(write.is_urgent for write in writes) else UNHURRIED_SECONDS
        early = self._last_commit + gap - time.monotonic()
        return min(early, GATHER_SECONDS) if early > 0.001 else 0

    async def _commit(self, writes: list[Write]) -> list[Exception | None]:
        self._last_commit = time.monotonic()
        self._last_table = writes[0].table.pk if len(writes) == 1 else None
        return await self._lane.run(_commit, writes)
