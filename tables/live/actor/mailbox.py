"""The commands that are waiting for a table's actor."""

from typing import NamedTuple

from tables.protocol.commands import Command, Move

MAILBOX_SIZE = 256  # past this a command is dropped, and its sender tries again


class Letter(NamedTuple):
    house: str
    guest: str | None
    command: Command
    posted_at: float


class Mailbox(dict[str, Letter]):
    """By key, so that a repeat takes no second place."""

    def post(self, key: str, letter: Letter) -> None:
        if len(self) < MAILBOX_SIZE:
            self.setdefault(key, letter)

    def take(self) -> tuple[str, Letter]:
        key = next(iter(self))
        return key, self.pop(key)

    def holds_a_move_from(self, guest: str, deadline: float) -> bool:
        return any(
            each.guest == guest and isinstance(each.command, Move) and each.posted_at <= deadline
            for each in self.values()
        )
