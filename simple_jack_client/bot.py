"""Seats a function at a live table."""

import time
from typing import Any

from engine.bots import Chooser, answer_of, view_of
from simple_jack_client.address import Address
from simple_jack_client.connection import Frame
from simple_jack_client.errors import TableError, UnfairDealError
from simple_jack_client.table import Table

SECONDS_AFTER_A_REFUSAL = 1


def play(
    url: str, choose: Chooser, *, name: str = "Bot", rounds: int | None = None, token: str | None = None
) -> list[dict[str, Any]]:
    """Sits at the table with this link, and answers each turn with `choose(view)`.

    It leaves after that many `rounds`, or when the table closes, and gives their `round_ended` events. With
    a `token` it plays as that guest, and otherwise as a new one who is badged as a bot.
    """
    address = Address.of(url)
    table = Table(address, token or address.new_guest(name, bot=True))
    played: list[dict[str, Any]] = []
    try:
        table.connection.send("sit")
        while (rounds is None or len(played) < rounds) and table.view.get("state") != "closed":
            for frame in table.news():
                _raise_trouble(table, frame)
                if frame["type"] == "round_ended" and table.plays_in(table.start):
                    played.append(frame)
            if table.missed_a_turn:
                table.come_back()
            if table.view.get("paused") or len(played) == rounds:
                continue
            if turn := table.open_turn():
                table.move(turn, answer_of(choose(view_of(table.events, turn)), turn))
            elif table.may_deal and _only_bots(table):  # people set the pace of their own table
                table.deal()
    finally:
        table.close(leave=True)
    return played


def _only_bots(table: Table) -> bool:
    return all(each.get("bot") or each.get("id") in (None, table.guest) for each in table.view["players"])


def _raise_trouble(table: Table, frame: Frame) -> None:
    match frame:
        case {"type": "verdict", "kind": "unfair", "reason": reason}:
            raise UnfairDealError("unfair_deal", f"Round {table.start['round']}: {reason}")
        case {"type": "error", "code": code, "message": message, "command": {"type": command}}:
            if command == "sit" or code in ("illegal_move", "bad_amount"):
                raise TableError(code, message)
            if command != "contribute" and code != "turn_over":
                time.sleep(SECONDS_AFTER_A_REFUSAL)  # it will be tried again
