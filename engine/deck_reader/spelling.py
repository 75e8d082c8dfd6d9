"""The ways to write one card, and the errors for what is not one."""

import re
from collections.abc import Mapping, Sequence

from engine.cards import CARD_NAMED, RANKS, SUITS, Card
from engine.phrases import Phrase, RefusalError, phrase

_SIGNS = dict(zip(SUITS, ("♠♤", "♥♡❤", "♣♧", "♦♢"), strict=True))
_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

SUIT_SPELLED = {
    spelling.lower(): suit for suit in SUITS for spelling in (suit, suit[:-1], suit[0], *_SIGNS[suit])
}
RANK_SPELLED = (
    {rank.lower(): rank for rank in RANKS}
    | {rank[0].lower(): rank for rank in RANKS if rank.isalpha()}
    | {word: str(pips) for pips, word in enumerate(_NUMBERS, 2)}
    | {f"{pips}.0": str(pips) for pips in range(2, 11)}  # as a spreadsheet writes numbers
    | {f"0{pips}": str(pips) for pips in range(2, 10)}
    | {"t": "10"}
)
# The names of a card's parts, as JSON keys and as column headings.
FIELD_SPELLED = {
    **dict.fromkeys(("suit", "suits"), "suit"),
    **dict.fromkeys(("value", "values", "rank", "ranks", "face"), "value"),
    **dict.fromkeys(("card", "cards", "code", "name"), "card"),
}
_NO_RANK = ("", "none", "true", "false", "up", "down")  # "face" may say which side shows

JOINERS = r"""\s\-_.:/\\'"`‘’“”„«»‐-―−"""  # these may stand inside a card as well as between two
DIVIDERS = r",;|\t、"
SEPARATORS = rf"{JOINERS}{DIVIDERS}\[\](){{}}+&~=·•>"


def _any_of(spellings: Mapping[str, str]) -> str:
    return "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))


_SIGN = f"[{''.join(_SIGNS.values())}]"
_SUIT, _RANK, _JOIN = _any_of(SUIT_SPELLED), _any_of(RANK_SPELLED), f"[{JOINERS}]*+"
# "Aces" and "Kings" are words, and not spades. A sign needs no separator: K♠Q♥.
CARD = re.compile(
    rf"""(?!(?a:[a-z]{{3,5}}s)\b(?<!clubs)(?<!hearts)(?<!spades))
    (?: (?P<suit>{_SUIT}) {_JOIN} (?P<rank>{_RANK})
      | (?P<rank_first>{_RANK}|0(?=[shcd]\b)) {_JOIN} (?:of{_JOIN})? (?P<suit_last>{_SUIT}) )
    (?: $ | (?=[{SEPARATORS}]) | (?={_SIGN}) | (?<={_SIGN}) )""",
    re.VERBOSE,
)


def card_of(match: re.Match[str]) -> Card:
    suit = SUIT_SPELLED[match["suit"] or match["suit_last"]]
    # deckofcardsapi.com writes the ten of diamonds as 0D.
    rank = "10" if match["rank_first"] == "0" else RANK_SPELLED[match["rank"] or match["rank_first"]]
    return CARD_NAMED[f"{suit}-{rank}"]


def card_written(written: str) -> Card | None:
    match = CARD.fullmatch(_bare(written))
    return card_of(match) if match else None


def card_in_record(cells: Sequence[tuple[str, str]], entry: int) -> Card | None:
    """The card that a record's headings and cells name. Cells that could mean different cards are refused."""
    suits: dict[str, str] = {}  # each reading, and the cell that gives it
    named: dict[str, str] = {}
    # A number may be the rank, but also the card's points or its place. Under "card" it is often a row's.
    numbers: dict[str | None, dict[str, str]] = {"value": {}, "card": {}}
    for heading, written in cells:
        field, text, cell = field_named(heading), _bare(written), f"{heading}: {written}"
        if field == "suit":
            suits[SUIT_SPELLED.get(text, "")] = cell
        elif field and (whole := card_written(text)):
            suits[whole.suit] = named[whole.rank] = cell
        elif field and RANK_SPELLED.get(text, "").isalpha():
            named[RANK_SPELLED[text]] = cell
        elif field and text not in _NO_RANK and (field == "value" or text in RANK_SPELLED):
            numbers[field][RANK_SPELLED.get(text, "")] = cell

    if not named:
        ranks = numbers["value"] or numbers["card"]
        if "10" in ranks:  # which is also what a face counts, under whatever heading it is named
            ranks |= {text: f"{heading}: {text}" for heading, text in cells if _names_a_face(text)}
    elif any(field_named(heading) == "suit" for heading, _ in cells):
        points = {str(RANKS[rank]) for rank in named}
        ranks = named | {rank: cell for rank, cell in numbers["value"].items() if rank and rank not in points}
    else:
        ranks = named
    for readings in (suits, ranks):
        if len(readings) > 1:
            one, other, *_ = map(quoted, readings.values())
            reason = phrase(
                "Entry %(entry)s has both %(one)s and %(other)s. Keep only the one that names the card.",
                entry=entry,
                one=one,
                other=other,
            )
            raise bad_deck(reason)
    return CARD_NAMED.get("-".join([*suits, *ranks]))


def _names_a_face(written: str) -> bool:
    card = card_written(written)
    words = [card.rank.lower()] if card else re.findall("[a-z]+", written.lower())
    return _bare(written) in ("j", "q", "k") or not {"jack", "queen", "king"}.isdisjoint(words)


def field_named(heading: str) -> str | None:
    return FIELD_SPELLED.get(re.sub("^card[ _-]?(?=..)", "", _bare(heading)))


def _bare(written: str) -> str:
    return written.strip().strip("'\"`‘’“”„«»").strip().lower()


def bad_deck(reason: Phrase) -> RefusalError:
    return RefusalError("bad_deck", reason)


def quoted(written: str) -> str:
    return repr(written if len(written) <= 60 else written[:57] + "...")


def not_a_card(written: str, entry: int, line: int | None = None) -> RefusalError:
    if line is None:
        reason = phrase(
            "Entry %(entry)s, %(written)s, is not a card. Write cards like Spades-King, SK or H10.",
            entry=entry,
            written=quoted(written),
        )
    else:
        reason = phrase(
            "Entry %(entry)s on line %(line)s, %(written)s, is not a card. "
            "Write cards like Spades-King, SK or H10.",
            entry=entry,
            line=line,
            written=quoted(written),
        )
    return bad_deck(reason)
