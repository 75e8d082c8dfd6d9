"""Text on its way to a terminal."""

import unicodedata

import click

from engine.game import DEALER

MAX_NAME_LENGTH = 20
_DIRECTION_CONTROLS = frozenset("\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def harmless(text: str) -> str:
    """Someone else's text, on one line, with nothing that could move the cursor or reorder the screen."""
    return "".join("?" if _disturbs(char) else char for char in text)


def _disturbs(char: str) -> bool:
    return char in _DIRECTION_CONTROLS or unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp")


def _checked_name(ctx: click.Context, param: click.Parameter, given: str) -> str:
    name = given.strip()
    if not 1 <= len(name) <= MAX_NAME_LENGTH:
        raise click.ClickException(f"A name is 1 to {MAX_NAME_LENGTH} characters.")
    if harmless(name) != name:
        raise click.ClickException("A name cannot hold a control character.")
    if name.casefold() == DEALER.casefold():
        raise click.ClickException(f"The name {DEALER} is taken. Choose another.")
    return name


name_option = click.option(
    "--name", default="Player", show_default=True, callback=_checked_name, help="Your name."
)
