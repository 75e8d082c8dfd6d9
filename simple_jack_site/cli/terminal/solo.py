"""What `duel` and `play` share: one round, with one person in seat 1 and no server."""

import secrets
from collections.abc import Sequence

import click

from engine.cards import Card
from engine.deck_reader import check_deck, repeats
from engine.round import Round, opening
from engine.shuffle import SEED_BYTES
from simple_jack_site.cli.terminal.seating import Seating


def deal(seating: Seating, name: str, deck: Sequence[Card] | None) -> Round:
    game, options = seating.game, seating.options
    if deck is not None:
        check_deck(deck, game, options)
    seed = secrets.token_bytes(SEED_BYTES)
    start = opening(game, seating.seats(name), options, seed, arranged=deck is not None)
    played = Round(game, start, seed, deck)
    if deck is not None:
        if game.needs_enough_cards and played.end and "void" in played.end:
            raise click.ClickException(
                f"The deck ran out before the round was decided: it has only {len(deck)}."
            )
        if repeated := repeats(deck, game.decks(options)):
            click.echo(f"Warning: {repeated} Playing the deck as given.", err=True)
    return played
