"""A table's settings: what a change to them comes to, or why it is refused."""

from typing import Any

from engine.game import Game
from engine.games import game_named
from tables.protocol.commands import Changes

# These shape a round, so a change to one waits for the round's end.
ROUND_SETTINGS = frozenset({"game", "seats", "options", "pace_ms"})


def checked(
    changes: Changes, game: str = "", seats: int = 0, options: dict[str, Any] | None = None
) -> dict[str, Any]:
    """The Table fields to set, on a table that has this game, seats and options (a new one has none)."""
    fields = {
        name: value
        for name in Changes.model_fields.keys() & changes.model_fields_set
        if (value := getattr(changes, name)) is not None or name == "turn_seconds"
    }
    if "turn_seconds" in fields:
        fields["clock_chosen"] = True
    rules = game_named(fields.get("game", game))
    if rules.key != game:
        options = {}
        fields.setdefault("seats", nearest_seats(seats, rules) if seats else rules.default_seats)
        fields.setdefault("options", {})
    if "seats" in fields:
        rules.check_seats(fields["seats"])
    if "options" in fields:
        fields["options"] = rules.check_options((options or {}) | fields["options"])
    return fields


def nearest_seats(seats: int, game: Game) -> int:
    return min(game.seats, key=lambda allowed: abs(allowed - seats))


def free_seats(game: str, people: int) -> int:
    """A table grows for people until only the Dealer's seat is left of the game's most."""
    return game_named(game).seats[-1] - 1 - people
