"""The commands that are waiting for a table's actor."""

from typing import NamedTuple

from tables.protocol.commands import Command, Move

MAILBOX_SIZE = 256  # past this a command is dropped, and its sender tries again


class Envelope(NamedTuple):
    node: str
    guest: str | None
    command: Command
    posted_at: float


class Mailbox(dict[str, Envelope]):
    """By key, so that a repeat takes no second place."""

    def post(self, key: str, envelope: Envelope) -> None:
        if len(self) < MAILBOX_SIZE:
            self.setdefault(key, envelope)

    def take(self) -> tuple[str, Envelope]:
        key = next(iter(self))
        return key, self.pop(key)

    def holds_a_move_from(self, guest: str, deadline: float) -> bool:
        return any(
            each.guest == guest and isinstance(each.command, Move) and each.posted_at <= deadline
            for each in self.values()
        )
