"""Marks the rounds whose seeds came back with a backup, and so may have been shown since it was made.

A table voids such a round. It cannot just be given another seed: clients that saw the commitment would
rightly call that unfair.
"""

from collections.abc import Mapping

from django.db import DatabaseError, transaction

from tables.models import Table


def rounds_finished(alias: str) -> dict[str, int] | None:
    """How many each table in that database has finished, by code. None if it is too damaged to say."""
    try:
        found = Table.objects.using(alias).values_list("code", "rounds", "playing")
        return {code: rounds - playing for code, rounds, playing in found}
    except DatabaseError:
        return None


@transaction.atomic
def mark(finished: Mapping[str, int] | None) -> None:
    """`finished` is of the data that was replaced. A move has none, so its rounds in progress carry on."""
    tables = list(Table.objects.only("code", "rounds", "playing", "spoiled_rounds"))
    for table in tables:
        was_finished = finished is None or finished.get(table.code, 0) >= table.rounds
        is_spoiled = table.playing and (was_finished or table.rounds in (table.spoiled_rounds or ()))
        table.spoiled_rounds = [table.rounds, table.rounds + 1] if is_spoiled else [table.rounds + 1]
    Table.objects.bulk_update(tables, ["spoiled_rounds"], batch_size=500)
