"""`simple-jack verify`: checks a finished round, or all of a table's."""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

import click

from engine.verify import Proof, ShapeError, UnfairError, verify
from simple_jack_site.cli.terminal.sources import MEGABYTE, SourceError, stream_source
from simple_jack_site.cli.terminal.text import harmless

MAX_EVENTS = 10_000  # in one round
_BETWEEN_OBJECTS = re.compile(r"[\s,\[\]]*")


@click.command()
@click.argument("source")
def command(source: str) -> None:
    """Check finished rounds: the shuffle, the cards, the computers' moves and the result.

    SOURCE is a round's page, its address in the API (/api/tables/CODE/rounds/N), a table's link or its
    rounds.json, a file that holds such a reply, or - for standard input.
    """
    source = re.sub(r"^(https?://.*)/t/([^/]+/rounds/\d+)/?$", r"\1/api/tables/\2", source)
    source = re.sub(r"^(https?://.*)/t/([\w-]+)(/watch)?/?$", r"\1/api/tables/\2/rounds.json", source)
    many = False
    try:
        objects = _objects(stream_source(source))
        first = list(islice(objects, 2))
        if not first:
            raise ShapeError("it holds no rounds")
        if many := "events" in first[0] and len(first) > 1:
            _check_all(chain(first, objects))
        elif "events" in first[0]:
            _check_one(first[0])
        elif "type" in first[0]:  # bare events, as `play --json` prints
            events = [*first, *islice(objects, MAX_EVENTS - len(first))]
            if next(objects, None) is not None:
                raise ShapeError(f"it has over {MAX_EVENTS:,} events")
            _check_one({"events": events})
        else:
            raise ShapeError(
                "it has no events. A record or a list has only results: check the table's rounds.json"
            )
    except (ShapeError, RecursionError) as error:
        what = "a whole list of rounds" if many else "a finished round"
        raise SourceError(source, f"it is not {what}, since {error}") from None


def _objects(pieces: Iterable[str]) -> Iterator[dict[str, Any]]:
    """A JSON object, a list of them or one a line. Only a megabyte or two is held, however many there are."""
    decoder, text, open_lists = json.JSONDecoder(), "", 0
    for piece in chain(pieces, [None]):
        text, at = text + (piece or ""), 0
        while len(text) - at > (0 if piece is None else MEGABYTE):
            gap = _BETWEEN_OBJECTS.match(text, at, at + MEGABYTE)
            assert gap
            open_lists += gap[0].count("[") - gap[0].count("]")
            if (at := gap.end()) == len(text):
                break
            if text[at] != "{":
                raise ShapeError("it is not JSON that holds rounds")
            try:
                found, at = decoder.raw_decode(text, at)
            except ValueError:
                raise ShapeError("its JSON is broken, or cut short") from None
            yield found
        text = text[at:]
    if open_lists:
        raise ShapeError("its JSON is broken, or cut short")


def _verify(reply: dict[str, Any]) -> Proof:
    proof = verify(reply.get("events"))
    for name in ("round", "game"):
        if name in reply and reply[name] != reply["events"][0].get(name):
            raise UnfairError(f"The reply's {name} is not that of its events.")
    return proof


def _check_one(reply: dict[str, Any]) -> None:
    try:
        proof = _verify(reply)
    except UnfairError as error:
        click.echo(harmless(f"FAILED: {error}"))
        raise click.ClickException("This round does not check out.") from None
    click.echo("\n".join(_findings(proof)))


def _check_all(replies: Iterable[dict[str, Any]]) -> None:
    count = Counter[str]()
    with click.progressbar(
        replies, label="Checking", show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        for reply in bar:
            count["rounds"] += 1
            try:
                proof = _verify(reply)
            except (UnfairError, ShapeError) as error:
                count["failed"] += 1
                cause = error if isinstance(error, UnfairError) else f"It cannot be read, since {error}."
                click.echo(harmless(f"FAILED: Round {reply.get('round', '?')!a:.20}: {cause}"))
            else:
                count.update(
                    cards=proof.cards, arranged=proof.arranged, void=proof.void, other=not proof.replayed
                )
    if count["failed"]:
        raise click.ClickException(
            f"Rounds that do not check out: {count['failed']:,} of {count['rounds']:,}."
        )
    click.echo(
        f"Rounds: {count['rounds']:,}. Void: {count['void']:,}.\n"
        f"Shuffle: every seed matches its commitment. "
        f"Arranged, with no shuffle to prove: {count['arranged']:,}.\n"
        f"Cards: all {count['cards']:,} came off their decks in order.\n"
        f"Rules: every move and result follows in {count['rounds'] - count['other']:,}. "
        f"Of another rules version, and not replayed: {count['other']:,}.\nOK"
    )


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
