"""What an actor has changed and not yet stored."""

from collections.abc import Callable
from typing import Any

from django.db.models import Model

from tables.models import Table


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

    def then(self, step: Callable[[], object]) -> None:
        """Runs ORM code last, in the same transaction."""
        self.steps.append(step)

    def sets_only(self, names: frozenset[str]) -> bool:
        return all(names.issuperset(values) for _, values in self.rows.values())
