"""A table's settings, and what a change to them comes to."""

from typing import TYPE_CHECKING, Annotated, Any, TypedDict, get_args, get_type_hints

from pydantic import BaseModel, Field, create_model

from engine.game import Game
from engine.games import game_named
from tables.protocol.fields import Strict, Word

_SHAPES_A_ROUND = object()  # so a change to it waits for the round's end


class Settings(TypedDict):
    # The one declaration: frames, requests, replies and the admin's form all follow it.
    # A new setting also needs a column of the same name in `Table`, which gives its default.
    game: Annotated[Word, _SHAPES_A_ROUND]
    seats: Annotated[int, _SHAPES_A_ROUND]
    fixed_seats: bool  # the table does not grow for people
    options: Annotated[dict[Word, bool | int], _SHAPES_A_ROUND]
    pace_ms: Annotated[int, Field(ge=0, le=5000), _SHAPES_A_ROUND]
    brisk: bool  # one person alone with computers gets a quicker deal
    turn_seconds: Annotated[int, Field(ge=1, le=300)] | None
    clock_chosen: bool  # until it is, one person alone has no clock
    listed: bool
    locked: bool
    auto_deal: bool
    chat: bool
    allow_spectators: bool  # without it, only the host and the seated see the table
    spectator_chat: bool  # without it, only they may chat and react


SETTINGS = get_type_hints(Settings, include_extras=True)
ROUND_SETTINGS = frozenset(name for name, kind in SETTINGS.items() if _SHAPES_A_ROUND in get_args(kind))

if TYPE_CHECKING:
    AllSettings = BaseModel
    _SomeSettings = Strict
else:
    AllSettings = create_model("AllSettings", **get_type_hints(Settings))
    _SomeSettings = create_model(
        "SomeSettings", __base__=Strict, **{name: (kind | None, None) for name, kind in SETTINGS.items()}
    )


class Changes(_SomeSettings):
    """Settings to change. One that is left out stays as it is; a null `turn_seconds` means no clock."""


def checked(
    changes: Changes, game: str = "", seats: int = 0, options: dict[str, Any] | None = None
) -> dict[str, Any]:
    """The Table fields to set, on a table that has this game, seats and options (a new one has none)."""
    fields = {
        name: value
        for name in SETTINGS.keys() & changes.model_fields_set
        if (value := getattr(changes, name)) is not None or name == "turn_seconds"
    }
    if "turn_seconds" in fields:
        fields.setdefault("clock_chosen", True)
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
