"""What a round asks of a person, and which answers it takes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.events import Amounts, Proxy
from engine.hands import Hand
from engine.phrases import Phrase, RefusalError, phrase


class Answer(NamedTuple):
    move: str
    amount: int | None = None
    by: Proxy | None = None


@dataclass(slots=True)
class Question:
    hand: Hand
    moves: Sequence[str]
    advice: str  # what a sober computer would do
    stand_in: str  # the same, without staking more of someone else's chips
    timeout: str
    amounts: Amounts | None = None
    barred: Mapping[str, Phrase] = field(default_factory=dict)  # why a move of this game is not on offer
    hidden: bool = False  # its amount is a secret until every open question is answered

    def answer_by(self, proxy: Proxy) -> Answer:
        """What is answered for an absent person. If that takes an amount, it is the smallest."""
        move, amounts = self.timeout if proxy == "clock" else self.stand_in, self.amounts
        return Answer(move, amounts["min"] if amounts and move == amounts["move"] else None, proxy)

    def check(self, answer: Answer) -> None:
        if answer.move not in self.moves:
            choose = phrase("That is not a move now. Choose from: %(moves)s.", moves=", ".join(self.moves))
            raise RefusalError("illegal_move", self.barred.get(answer.move, choose))
        amounts = self.amounts
        if amounts is None or answer.move != amounts["move"]:
            if answer.amount is not None:
                raise RefusalError("bad_amount", phrase("That move takes no amount."))
        elif type(answer.amount) is not int or answer.amount not in range(
            amounts["min"], amounts["max"] + 1, amounts["step"]
        ):
            reason = phrase(
                "You can bet from %(least)s to %(most)s chips, in steps of %(step)s.",
                least=amounts["min"],
                most=amounts["max"],
                step=amounts["step"],
            )
            raise RefusalError("bad_amount", reason)
