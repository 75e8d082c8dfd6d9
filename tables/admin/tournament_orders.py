"""What an operator can tell a tournament. Its tables hear of it from the director."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.admin.orders import Order, OrderForm
from tables.models import Tournament
from tables.tournaments import hosting


class RemoveForm(OrderForm):
    guest = forms.ChoiceField(label=_("Entrant"))

    def __init__(self, rows: Sequence[Tournament], data: Any = None) -> None:
        super().__init__(rows, data)
        [tournament] = rows
        # One whom the host removed is offered too, since the host could let them back in.
        entrants = tournament.entrants.exclude(removed="operator")
        self._names = dict(entrants.values_list("guest_id", "guest__name"))
        by_name = sorted(self._names.items(), key=lambda each: each[1].casefold())
        choices = [(key, f"{name} ({short_id(key)})") for key, name in by_name]
        self.offer("guest", [("", gettext("Choose")), *choices], _("They are not in this tournament."))
        self.obstacle = "" if choices else _("Nobody is entered.")

    def for_the_page(self) -> dict[str, Any]:
        return {"guest": self._names[self.cleaned_data["guest"]]}

    def for_the_log(self) -> dict[str, Any]:
        return {"guest": f"guest {self.cleaned_data['guest']}"}


def short_id(guest: str) -> str:
    """In a large field, several people share a name."""
    return guest[:6]


def _is_on(tournament: Tournament) -> bool:
    return not tournament.is_over


ORDERS: list[Order[Tournament]] = [
    Order(
        "pause",
        _("Pause"),
        _("Paused. Its countdown stands still, and its tables stop at the next question or the round's end."),
        "moderate_tournament",
        partial(hosting.pause, by=None, paused=True),
        applies=lambda tournament: _is_on(tournament) and tournament.paused != "operator",
        in_bulk=False,
    ),
    Order(
        "resume",
        _("Resume"),
        _("Resumed."),
        "moderate_tournament",
        partial(hosting.pause, by=None, paused=False),
        applies=lambda tournament: bool(tournament.paused),
        in_bulk=False,
    ),
    Order(
        "remove",
        _("Remove an entrant"),
        _("Removed %(guest)s."),
        "moderate_tournament",
        partial(hosting.remove, by=None),
        _(
            "They leave the standings, and a computer plays out their seat. "
            "They can watch, but never enter again."
        ),
        RemoveForm,
        _is_on,
        in_bulk=False,
        grave=True,
    ),
    Order(
        "cancel",
        _("Cancel the tournament"),
        _("Cancelled."),
        "moderate_tournament",
        partial(hosting.cancel, by=None),
        _(
            "It ends for good, with no champion. Its tables close, and rounds in play are voided. "
            "Its history stays."
        ),
        applies=_is_on,
        in_bulk=False,
        grave=True,
    ),
]
