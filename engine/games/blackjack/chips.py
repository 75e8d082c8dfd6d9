"""One seat's play chips through a round: what it may stake, and what it is owed."""

from engine.events import Amounts, Options, Result, Seat, Settlement
from engine.felt import Felt
from engine.games.blackjack import drinks
from engine.hands import Hand
from engine.phrases import Phrase, phrase
from engine.questions import Answer, Question
from engine.shuffle import Stream

STARTING_CHIPS = 1000
MIN_BET = 10
MAX_BET = 500
BET_STEP = 2  # so that half a bet is a whole number of chips
WILDER_A_DRINK = 40
MAX_HANDS = 4
# What comes back for each two chips staked, the stake included.
PAID_FOR_TWO: dict[Result, int] = {"blackjack": 5, "win": 4, "push": 2, "lose": 0, "bust": 0}
INSURANCE_PAYS = 2


def chip_rules(options: Options) -> list[Phrase]:
    return [
        phrase("The chips are for play only: nothing is bought or cashed."),
        phrase("You start with %(chips)s chips, and may refill when broke.", chips=STARTING_CHIPS),
        phrase("Bets are even, from %(least)s to %(most)s. Blackjack pays 3:2.", least=MIN_BET, most=MAX_BET),
        phrase("Double your bet on any two cards, also after a split, and take exactly one more.")
        if options["double_after_split"]
        else phrase("Double your bet on any two cards, but not after a split, and take exactly one more."),
        phrase(
            "Split equal values, up to %(hands)s hands. "
            "Split aces get one card each, and a split 21 is no blackjack.",
            hands=MAX_HANDS,
        ),
        phrase("Against an ace, insurance costs half your bet and pays %(odds)s:1.", odds=INSURANCE_PAYS),
        phrase("As your first move you may surrender, and get half your bet back.")
        if options["surrender"]
        else phrase("There is no surrender."),
    ]


class Purse:
    __slots__ = ("balance", "insurance", "opening_balance", "opening_bet", "refill")

    def __init__(self, seat: Seat) -> None:
        self.balance = self.opening_balance = seat["balance"]
        self.opening_bet = self.insurance = self.refill = 0

    def _amounts(self) -> Amounts:
        # A refill is a bet from a fresh stack, so a broke player answers once like everyone else.
        broke = self.balance < MIN_BET
        most = min(MAX_BET, STARTING_CHIPS if broke else self.balance - self.balance % BET_STEP)
        return {"move": "refill" if broke else "bet", "min": MIN_BET, "max": most, "step": BET_STEP}

    def ask_for_bet(self, hand: Hand) -> Question:
        amounts = self._amounts()
        barred = {
            "bet": phrase("You have too few chips to bet. Refill to play on."),
            "refill": phrase("You can refill only when you have too few chips to bet."),
        }
        return Question(
            hand, (amounts["move"], "sit_out"), amounts["move"], "sit_out", "sit_out", amounts, barred
        )

    def computer_bet(self, drunk: int, luck: Stream) -> Answer:
        """The minimum when sober. Each drink makes a splurge likelier, and bigger."""
        amounts = self._amounts()
        if not drinks.slips(drunk, luck):
            return Answer(amounts["move"], MIN_BET)
        bets = range(MIN_BET, min(amounts["max"], MIN_BET + WILDER_A_DRINK * drunk) + 1, BET_STEP)
        return Answer(amounts["move"], bets[luck.below(len(bets))])

    def open(self, answer: Answer) -> None:
        if answer.move == "refill":
            self.refill = STARTING_CHIPS - self.balance
            self.balance = STARTING_CHIPS
        self.opening_bet = answer.amount or 0

    def stake(self, felt: Felt, hand: Hand, bet: int) -> None:
        """Puts one more opening bet on the hand, which makes its whole stake `bet`."""
        self.balance -= self.opening_bet
        felt.tell(
            hand,
            {"type": "stake", "round": felt.round, "seat": hand.seat, "bet": bet, "balance": self.balance},
        )

    def insure(self, felt: Felt, hand: Hand) -> None:
        self.insurance = self.opening_bet // 2
        self.balance -= self.insurance
        felt.tell(
            hand,
            {
                "type": "stake",
                "round": felt.round,
                "seat": hand.seat,
                "insurance": self.insurance,
                "balance": self.balance,
            },
        )

    def settle(self, settlement: Settlement, paid: int) -> None:
        settlement["balance"] = self.balance + paid
        settlement["opening_bet"] = self.opening_bet
        settlement["refill"] = self.refill
        settlement["net"] = self.balance + paid - self.opening_balance - self.refill
