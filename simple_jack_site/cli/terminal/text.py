"""Text on its way to a terminal."""

import click

from tables.lib.text import check_name, disturbs

name_option = click.option(
    "--name",
    default="Player",
    show_default=True,
    callback=lambda ctx, param, typed: check_name(typed),
    help="Your name.",
)


def harmless(text: str) -> str:
    """Someone else's text, on one line, with nothing that could move the cursor or reorder the screen."""
    return "".join("?" if disturbs(char) else char for char in text)
