"""A table without a server: the game, seats and options that a command line asks for."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import click

from engine.events import Kind, Options, Seat
from engine.game import COMPUTER_NAMES, DEALER, Game
from engine.games import GAMES, game_named


class Seating(NamedTuple):
    game: Game
    size: int
    options: Options

    @classmethod
    def asked_for(cls, key: str, seats: int | None = None, options: Iterable[str] = ()) -> "Seating":
        game = game_named(key)
        size = game.default_seats if seats is None else seats
        game.check_seats(size)
        return cls(game, size, game.check_options(dict(map(_option, options))))

    def seats(self, person: str | None = None, *, at: int = 1, drinks: int = 0) -> list[Seat]:
        """Computers in every seat but the Dealer's and, if there is one, the person's."""
        names = (name for name in COMPUTER_NAMES if name.casefold() != (person or "").casefold())
        players: list[tuple[str, Kind]] = [
            (person, "person") if person and number == at else (next(names), "computer")
            for number in range(1, self.size)
        ]
        seats = []
        for number, (name, kind) in enumerate([*players, (DEALER, "dealer")], 1):
            seat: Seat = {"seat": number, "name": name, "kind": kind}
            seat.update(self.game.tab(kind, self.options, {"drinks": drinks}))  # type: ignore[typeddict-item]
            seats.append(seat)
        return seats


def _option(written: str) -> tuple[str, object]:
    name, equals, value = (part.strip() for part in written.partition("="))
    if not equals:
        raise click.BadParameter(f"write {name!r} as NAME=VALUE, such as chips=true.", param_hint="--option")
    if value.isdecimal() and len(value) < 10:
        return name, int(value)
    return name, {"true": True, "false": False}.get(value.lower(), value)


def seating_parameters(command: Callable[..., None]) -> Callable[..., None]:
    """Adds what Seating.asked_for takes."""
    for add in (
        click.option("--option", "options", multiple=True, metavar="NAME=VALUE", help=_options_help()),
        click.option("--seats", type=int, help="How many seats, the Dealer's included."),
        click.argument("game", type=click.Choice(list(GAMES), case_sensitive=False)),
    ):
        command = add(command)
    return command


def _options_help() -> str:
    offers = [
        f"{game.key} has {', '.join(option.name for option in game.options)}."
        for game in GAMES.values()
        if game.options
    ]
    return " ".join(["One of the game's options; repeat it for more.", *offers])
