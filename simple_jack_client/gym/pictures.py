"""What `render` gives: the face-up cards, as text or as pixels."""

import numpy as np
from numpy.typing import NDArray

from engine.board import Board
from engine.cards import CARD_NAMED, Card
from engine.events import RoundEnded

SCALE = 6
CARDS_SHOWN = 12  # of one seat. A video needs frames of one size.
CARD_WIDTH, CARD_HEIGHT, GAP = 9, 13, 2
FELT, PAPER, RED, BLACK, GOLD = (24, 96, 64), (250, 246, 235), (190, 30, 45), (31, 36, 33), (242, 193, 78)

# Five rows each, from the top.
_GLYPHS = {
    "2": "### ..# ### #.. ###",
    "3": "### ..# ### ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# ..# ..#",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    "10": "#.### #.#.# #.#.# #.#.# #.###",
    "Jack": "..# ..# ..# #.# ###",
    "Queen": ".##. #..# #..# #.#. .#.#",
    "King": "#..# #.#. ##.. #.#. #..#",
    "Ace": ".#. #.# ### #.# #.#",
    "Spades": "..#.. .###. ##### ##### ..#..",
    "Hearts": ".#.#. ##### ##### .###. ..#..",
    "Clubs": ".###. .###. ##### ##.## ..#..",
    "Diamonds": "..#.. .###. ##### .###. ..#..",
}


def text(board: Board, end: RoundEnded | None) -> str:
    lines = []
    for hand in board.final_hands():
        name = board.start["seats"][hand["seat"] - 1]["name"]
        codes = " ".join(CARD_NAMED[card].code for card in hand["cards"])
        lines.append(f"{name}: {codes} ({hand['total']})" if codes else f"{name}: no cards")
    return "\n".join([*lines, *([end["banner"]] if end else []), ""])


def image(board: Board, own: int) -> NDArray[np.uint8]:
    """A row for each seat, with the Dealer's on top and a gold mark at the agent's."""
    seats, across, down = len(board.start["seats"]), CARD_WIDTH + 1, CARD_HEIGHT + GAP
    pixels = np.full((GAP + seats * down, 3 * GAP + CARDS_SHOWN * across, 3), FELT, np.uint8)
    for seat in range(1, seats + 1):
        row = pixels[GAP + seat % seats * down :][:CARD_HEIGHT]
        if seat == own:
            row[:, 1:GAP] = GOLD
        hands = [hand["cards"] for hand in board.final_hands() if hand["seat"] == seat]
        places = [name for cards in hands for name in (*cards, None)]  # a gap between split hands
        for place, name in enumerate(places[:CARDS_SHOWN]):
            if name:
                _draw(row[:, 2 * GAP + place * across :][:, :CARD_WIDTH], CARD_NAMED[name])
    return pixels.repeat(SCALE, 0).repeat(SCALE, 1)


def _draw(face: NDArray[np.uint8], card: Card) -> None:
    face[:] = PAPER
    for top, left, glyph in (1, 1, card.rank), (7, 3, card.suit):
        ink = np.array([[dot == "#" for dot in line] for line in _GLYPHS[glyph].split()])
        height, width = ink.shape
        face[top : top + height, left : left + width][ink] = RED if card.code[0] in "HD" else BLACK
