"""The ways to write one card, and the errors for what is not one."""

import re
from collections.abc import Mapping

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


def card_in_fields(fields: Mapping[str, str]) -> Card | None:
    """The card that a record names. If it names it twice, whole and in parts, the two must agree."""
    whole = card_written(fields.get("card", ""))
    if "suit" not in fields:
        return whole
    suit = SUIT_SPELLED.get(_bare(fields["suit"]))
    rank = RANK_SPELLED.get(_bare(fields.get("value", fields.get("card", ""))))
    card = CARD_NAMED.get(f"{suit}-{rank}")
    return card if whole in (None, card) else None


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
