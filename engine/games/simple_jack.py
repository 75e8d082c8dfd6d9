"""Simple Jack: everyone against everyone, one card a pass, and the first to 21 wins."""

from collections.abc import Sequence

from engine.events import Options
from engine.felt import Felt, final
from engine.game import Asking, Game, Outcome
from engine.hands import TWENTY_ONE, Hand
from engine.phrases import Phrase, phrase
from engine.questions import Question

COMPUTER_STANDS_ON = 17
OPENING_CARDS = 2


class SimpleJack(Game):
    key = "simple-jack"
    # Translators: the name of the site, and of one of its games.
    title = phrase("Simple Jack")
    tagline = phrase("Everyone against everyone. First to 21 wins.")
    seats = range(2, 7)
    rules_version = 1
    coach = "odds"
    labels = {"hit": phrase("Hit me"), "stand": phrase("Stand")}

    def play(self, felt: Felt) -> Asking[Outcome]:
        hands = [Hand(seat["seat"]) for seat in felt.seats]
        drawing = [*hands[felt.lead - 1 : -1], *hands[: felt.lead - 1], hands[-1]]
        while drawing and felt.deck:
            hand = drawing.pop(0)
            if len(hand.cards) >= OPENING_CARDS and not (yield from _wants_a_card(felt, hand)):
                continue
            felt.hit(hand)
            if hand.total == TWENTY_ONE:
                break
            if not hand.bust:
                drawing.append(hand)
        return _outcome(hands)

    def next_lead(self, people: Sequence[int], last: int | None) -> int | None:
        # Leading is an edge, so people take it in turns.
        if len(people) < 2:
            return None
        return next((seat for seat in people if last is not None and seat > last), people[0])

    def rules(self, options: Options) -> list[Phrase]:
        return [
            phrase("Everyone plays against everyone, with all cards face up."),
            phrase("Faces count 10. An ace is 11, or 1 if 11 would take you over 21."),
            phrase("Cards go round one at a time. After two each, you may take one card on each pass."),
            phrase("Once you stand, you take no more. Over 21, you are out."),
            phrase("The first hand to reach 21 wins on the spot."),
            phrase("Otherwise the highest hand wins. If the highest is a tie, nobody does."),
        ]

    def printed(self, options: Options) -> list[Phrase]:
        return [phrase("First to 21 wins"), phrase("Dealer stands on %(stand)s", stand=COMPUTER_STANDS_ON)]

    def dealer_rules(self, options: Options) -> list[Phrase]:
        return [
            phrase("The Dealer is one more player, and goes last in each pass."),
            phrase(
                "The Dealer and the computers must draw on %(draw)s or less, and stand on %(stand)s or more.",
                draw=COMPUTER_STANDS_ON - 1,
                stand=COMPUTER_STANDS_ON,
            ),
        ]


def _wants_a_card(felt: Felt, hand: Hand) -> Asking[bool]:
    by_rule = "hit" if hand.total < COMPUTER_STANDS_ON else "stand"
    if felt.is_person(hand):
        [answer] = yield [Question(hand, ("hit", "stand"), advice=by_rule, stand_in=by_rule, timeout="stand")]
        return answer.move == "hit"
    if by_rule == "stand":
        felt.hold(hand)
    return by_rule == "hit"


def _outcome(hands: list[Hand]) -> Outcome:
    shown = [final(hand) for hand in hands]
    standing = [hand for hand in shown if hand["total"] <= TWENTY_ONE]
    if not standing:
        return Outcome([], phrase("No winner: everyone went bust"), shown)
    best = max(hand["total"] for hand in standing)
    winner, *tied = (hand for hand in standing if hand["total"] == best)
    if tied:
        return Outcome([], phrase("No winner: a tie at %(total)s", total=best), shown)
    said = phrase(
        "Winner: %(names)s, Hand: %(hand)s, Value: %(total)s", hand=str(winner["cards"]), total=best
    )
    return Outcome([winner["seat"]], said, shown)
