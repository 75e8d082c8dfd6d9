"""`simple-jack verify`: checks a finished round."""

import json
import re
from collections.abc import Iterator

import click

from engine.verify import Proof, ShapeError, UnfairError, verify
from simple_jack_site.cli.terminal.sources import SourceError, read_source
from simple_jack_site.cli.terminal.text import harmless


@click.command()
@click.argument("source")
def command(source: str) -> None:
    """Check a finished round's shuffle, cards, computers' moves and result.

    SOURCE is the round's page, its address in the API (/api/tables/CODE/rounds/N), a file that holds that
    reply, or - for standard input.
    """
    source = re.sub(r"^(https?://.*)/t/([^/]+/rounds/\d+)/?$", r"\1/api/tables/\2", source)
    try:
        proof = _verify(_parsed(read_source(source)))
    except (ShapeError, RecursionError) as error:
        raise SourceError(source, f"it is not a finished round, since {error}") from None
    except UnfairError as error:
        click.echo(harmless(f"FAILED: {error}"))
        raise click.ClickException("This round does not check out.") from None
    click.echo("\n".join(_findings(proof)))


def _parsed(data: bytes) -> object:
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        pass
    try:
        return [json.loads(line) for line in data.splitlines() if line.strip()]  # as `play --json` prints
    except (ValueError, RecursionError):
        raise ShapeError("it is not JSON") from None


def _verify(reply: object) -> Proof:
    if not isinstance(reply, dict):
        return verify(reply)
    proof = verify(reply.get("events"))
    for name in ("round", "game"):
        if name in reply and reply[name] != reply["events"][0].get(name):
            raise UnfairError(f"The reply's {name} is not that of its events.")
    return proof


def _findings(proof: Proof) -> Iterator[str]:
    if proof.arranged:
        yield "Shuffle: none to prove. The deck was arranged, as the table announced."
    else:
        yield f"Shuffle: the seed matches its commitment. Players' contributions: {proof.contributions}."
    yield f"Cards: all {proof.cards} came off the deck in order."
    if not proof.replayed:
        yield "Rules: not replayed, since the round was played under another rules version."
    elif proof.void:
        yield "Rules: every move follows, up to where the round was voided. It has no result."
    else:
        yield "Rules: every computer's move, and the result, follow from the cards."
    yield "OK"
