"""What an actor has changed and not yet stored."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.db.models import Model
from django.db.models.base import ModelState

from tables.models import Table

Row = TypeVar("Row", bound=Model)


class Write:
    """One table's changes, which are stored all together or not at all."""

    __slots__ = ("is_urgent", "rows", "steps", "table")

    def __init__(self, table: Table) -> None:
        self.table = table
        self.is_urgent = False  # someone is waiting to see it
        self.rows: dict[int, tuple[Model, dict[str, Any]]] = {}  # by identity: a new row has no key yet
        self.steps: list[Callable[[], object]] = []

    def __bool__(self) -> bool:
        return bool(self.rows or self.steps)

    def set(self, row: Model, **values: Any) -> None:
        """Changes the row in memory now, and in the database with this write. A new row is inserted."""
        self.rows.setdefault(id(row), (row, {}))[1].update(values)
        vars(row).update(values)

    def add(self, model: type[Row], **values: Any) -> Row:
        """A new row, given every column. It skips the model's constructor, which is slow."""
        row = model.__new__(model)
        vars(row).update(values, id=None, _state=ModelState())
        self.rows[id(row)] = (row, {})
        return row

    def then(self, step: Callable[[], object]) -> None:
        """Runs ORM code last, in the same transaction."""
        self.steps.append(step)

    def sets_only(self, names: frozenset[str]) -> bool:
        return all(names.issuperset(values) for _, values in self.rows.values())
