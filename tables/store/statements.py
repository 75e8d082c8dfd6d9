"""The writes of every round and a stage's new rows, as SQL. The ORM is slow to compile them."""

import functools
from collections.abc import Callable, Sequence
from datetime import UTC
from typing import Any, NamedTuple

from django.db import connection, models
from django.db.models import Field, Model
from pydantic_core import to_json

from tables.store.write import Write

# Columns that hold their Python value as it is. Any other kind sends the write through the ORM.
_PLAIN = (
    models.BigAutoField,
    models.BigIntegerField,
    models.BooleanField,
    models.CharField,
    models.DateTimeField,
    models.ForeignKey,
    models.IntegerField,
    models.JSONField,
    models.OneToOneField,
    models.PositiveIntegerField,
    models.PositiveSmallIntegerField,
    models.TextField,
)
_ROWS_A_STATEMENT = 200


class Statement(NamedTuple):
    sql: str
    values: list[Any]
    new_rows: tuple[Model, ...] = ()  # which are to be given the keys that the statement makes


class _Shape(NamedTuple):
    sql: str
    names: tuple[str, ...]
    adapters: tuple[tuple[int, Callable[[Any], Any]], ...]  # each with its value's place

    def of(self, row: Model, is_new: bool = False) -> Statement:
        values = list(map(vars(row).__getitem__, self.names))
        for place, adapt in self.adapters:
            if values[place] is not None:
                values[place] = adapt(values[place])
        return Statement(self.sql, values, (row,) if is_new else ())


def statements(write: Write) -> list[Statement]:
    """Empty if the write is for the ORM.

    The first is the fence: it counts no row, and changes none, if the table has another owner.
    """
    table = write.table
    rows = (table, *(row for row, _ in write.changed.values()), *write.new)
    if not write.in_every_round or write.steps or not all(_is_plain(type(row)) for row in rows):
        return []
    made = [_update(type(table), write.changed_in(table) or ("epoch",), ("id", "epoch")).of(table)]
    for row, names in write.changed.values():
        if names and row is not table:
            made.append(_update(type(row), tuple(names), ("id",)).of(row))
    made += [_insert(type(row)).of(row, is_new=True) for row in write.new]
    return made if _on_sqlite() else [_as_one(made)]


def insert_all(rows: Sequence[Model]) -> None:
    """As `bulk_create`, which for a large stage would lock SQLite for longer than a move may take.

    The rows get no keys.
    """
    model = type(rows[0])
    if not _is_plain(model):
        model._default_manager.bulk_create(rows)
        return
    shape = _insert(model)
    head, places = shape.sql.partition(")")[0], f"({', '.join(['%s'] * len(shape.names))})"
    with connection.cursor() as cursor:
        for first in range(0, len(rows), _ROWS_A_STATEMENT):
            some = rows[first : first + _ROWS_A_STATEMENT]
            values = [value for row in some for value in shape.of(row).values]
            cursor.execute(f"{head}) VALUES {', '.join([places] * len(some))}", values)


@functools.cache
def _is_plain(model: type[Model]) -> bool:
    return all(
        type(field) in _PLAIN and field.column == field.attname and not _fills_itself_in(field)
        for field in model._meta.concrete_fields
    )


def _fills_itself_in(field: "Field[Any, Any]") -> bool:
    dates = ("auto_now", "auto_now_add")
    return field.db_default is not models.NOT_PROVIDED or any(getattr(field, each, False) for each in dates)


@functools.cache
def _on_sqlite() -> bool:
    """Cached, because Django would build a connection object for each task that asked."""
    return connection.vendor == "sqlite"


def _as_one(made: list[Statement]) -> Statement:
    """For PostgreSQL, where each statement is a trip."""
    sql = _behind_the_fence(*[each.sql for each in made])
    values = [value for each in made for value in each.values]
    return Statement(sql, values, tuple(row for each in made for row in each.new_rows))


@functools.lru_cache(maxsize=512)
def _behind_the_fence(fence: str, *rest: str) -> str:
    """It selects the new rows' keys, or no row at all if the fence missed."""
    parts, keys = [f"fence AS ({fence} RETURNING id)"], []
    for number, sql in enumerate(rest):
        if sql.startswith("INSERT"):
            parts.append(f"row{number} AS ({sql} FROM fence RETURNING id)")
            keys.append(f"(TABLE row{number})")
        else:
            parts.append(f"row{number} AS ({sql} AND EXISTS (TABLE fence))")
    return f"WITH {', '.join(parts)} SELECT {', '.join(keys)} FROM fence"


@functools.cache
def _insert(model: type[Model]) -> _Shape:
    names = tuple(field.attname for field in model._meta.concrete_fields if not field.primary_key)
    columns, places = ", ".join(f'"{name}"' for name in names), ", ".join(["%s"] * len(names))
    row = f"VALUES ({places})" if _on_sqlite() else f"SELECT {places}"
    return _shape(model, f'INSERT INTO "{model._meta.db_table}" ({columns}) {row}', names)


@functools.lru_cache(maxsize=512)
def _update(model: type[Model], names: tuple[str, ...], keys: tuple[str, ...]) -> _Shape:
    changes = ", ".join(f'"{name}" = %s' for name in names)
    conditions = " AND ".join(f'"{key}" = %s' for key in keys)
    return _shape(model, f'UPDATE "{model._meta.db_table}" SET {changes} WHERE {conditions}', names + keys)


def _shape(model: type[Model], sql: str, names: tuple[str, ...]) -> _Shape:
    kinds = {field.attname: type(field) for field in model._meta.concrete_fields}
    adapters: dict[type, Callable[[Any], Any]] = {models.JSONField: lambda value: to_json(value).decode()}
    if _on_sqlite():
        sql = sql.replace("%s", "?")
        adapters[models.DateTimeField] = lambda value: str(value.astimezone(UTC)).removesuffix("+00:00")
    return _Shape(
        sql,
        names,
        tuple((place, adapters[kinds[name]]) for place, name in enumerate(names) if kinds[name] in adapters),
    )
