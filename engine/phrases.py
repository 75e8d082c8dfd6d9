"""Text for people, kept apart from its values so that a page can translate it."""

from typing import NotRequired, TypedDict


class Phrase(TypedDict):
    text: str
    values: dict[str, str | int]
    singular: NotRequired[str]  # the key in the catalogue, if the only value is a count


def phrase(text: str, /, **values: str | int) -> Phrase:
    """Marks `text` for the translation catalogue. It takes %(name)s placeholders."""
    return {"text": text, "values": values}


def counted(one: str, many: str, /, **values: int) -> Phrase:
    """A phrase whose wording depends on its only value."""
    [count] = values.values()
    return {"text": one if count == 1 else many, "values": {**values}, "singular": one}


def spell(said: Phrase, /, **more: str) -> str:
    """The phrase in English."""
    return said["text"] % (said["values"] | more)


class RefusalError(Exception):
    """A request that changed nothing: a code for programs, and the reason for people."""

    def __init__(self, code: str, reason: Phrase) -> None:
        super().__init__(code, reason)
        self.code = code
        self.reason = reason

    def __str__(self) -> str:
        return spell(self.reason)
