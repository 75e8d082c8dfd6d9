"""Net winnings, worked out for those who have played already, and the setting for a brisk solo game."""

from collections import Counter
from typing import Any

from django.db import migrations, models

STARTING_CHIPS = 1000  # at every table so far


def _refills(table: Any, rounds: Any) -> Counter[str]:
    """By a guest's id or a computer's seat. Those in rounds that have been cleared away are not known."""
    refills: Counter[str] = Counter()
    sitting: dict[str, str] = {}
    counted = rounds.filter(table=table, arranged=False, void=False, finished__isnull=False)
    for events in counted.order_by("number").values_list("events", flat=True).iterator(200):
        paid = {each["seat"]: each.get("refill", 0) for each in events[-1]["settlements"]}
        for seat in events[0]["seats"]:
            number = str(seat["seat"])
            if sitting.get(number) != seat["name"]:  # the computer that sat there has gone home
                sitting[number], refills[number] = seat["name"], 0
            refills[seat.get("id", number)] += paid.get(seat["seat"], 0)
    return refills


def work_out_nets(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    tables, rounds = (apps.get_model("tables", name).objects.using(database) for name in ("Table", "Round"))
    for key in list(tables.filter(rounds__gt=0).values_list("pk", flat=True)):
        table = tables.get(pk=key)
        members = list(table.members.filter(tab__has_key="balance"))
        has_chips = members or any("balance" in each["tab"] for each in table.computers.values())
        refills = _refills(table, rounds) if has_chips else Counter()
        for member in members:
            member.net = member.tab["balance"] - STARTING_CHIPS - refills[member.guest_id]
            member.save(update_fields=["net"])
        last = rounds.filter(table=table).order_by("number").values_list("opening", flat=True).last()
        dealt_in = {seat["name"] for seat in last["seats"]} if last else set()
        for seat, computer in table.computers.items():
            if "balance" in computer["tab"]:
                computer["net"] = computer["tab"]["balance"] - STARTING_CHIPS - refills[seat]
            elif computer["wins"] or computer["name"] in dealt_in:
                computer["net"] = 0
        table.save(update_fields=["computers"])


class Migration(migrations.Migration):
    dependencies = [("tables", "0004_tally")]

    operations = [
        migrations.AddField("table", "brisk", models.BooleanField(default=False)),
        migrations.AddField("member", "net", models.BigIntegerField(default=0)),
        migrations.RunPython(work_out_nets, migrations.RunPython.noop),
    ]
