"""A guest's face: an animal on a colour. The pages' views/art/cast.js has the same lists and default."""

from typing import Literal, get_args

from typing_extensions import TypedDict  # on Python 3.11, pydantic takes no other

Character = Literal[
    "otter", "heron", "badger", "fox", "wren", "hare", "owl", "lynx", "walrus", "frog", "pig", "ram"
]
Colour = Literal["red", "orange", "yellow", "green", "teal", "blue", "purple", "pink"]
CHARACTERS: tuple[Character, ...] = get_args(Character)
COLOURS: tuple[Colour, ...] = get_args(Colour)


class Face(TypedDict):
    """Later releases may add characters and colours."""

    character: Character
    colour: Colour


class FaceChoice(TypedDict, total=False):
    """A part that is left out stays as it is."""

    character: Character
    colour: Colour


def default_face(guest: str) -> Face:
    """It follows from the id, so a replay, which holds no faces, can work it out too."""
    number = 0
    for letter in guest:
        number = (number * 31 + ord(letter)) % 65521
    rest, character = divmod(number, len(CHARACTERS))
    return {"character": CHARACTERS[character], "colour": COLOURS[rest % len(COLOURS)]}
