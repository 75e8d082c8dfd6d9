"""The value of each move in one position."""

import numpy as np

from engine.coach.exact.draws import player_tree
from engine.coach.exact.outlook import Outlook, makes_blackjack
from engine.coach.exact.splits import split_gains
from engine.coach.position import Position, Values, insurance_value, total_of
from engine.hands import TWENTY_ONE

SURRENDER = -0.5


def values(position: Position, *, textbook_split: bool = False) -> Values:
    """A `textbook_split` is what other analyzers report, and can be worth less than the best one.

    It splits again at every chance, and plays each hand as it would if there had been no split.
    """
    rules, hand, up, unseen, moves, hands = position
    shoe = np.array(unseen, dtype=float)
    blackjack = makes_blackjack(up)
    no_blackjack = float(1 - shoe @ blackjack / shoe.sum())
    if "insure" in moves:
        return Values({"decline": 0.0, "insure": insurance_value(unseen, rules)}, 0.0, 0.0, 1 - no_blackjack)
    tree = player_tree(*total_of(hand))
    outlook = Outlook(tree, shoe, up, rules)
    played = 1 if rules.no_hole_card else no_blackjack  # the chance that the hand is played at all

    gains = {
        "stand": outlook.stand[0],
        "hit": outlook.hit()[0],
        "double": outlook.double[0],
        "surrender": SURRENDER * played,
    }
    if tree.total[0] == TWENTY_ONE and len(hand) == 2 and hands == 1:
        gains["stand"] = no_blackjack * rules.blackjack_pays[0] / rules.blackjack_pays[1]
    if "split" in moves:
        splits = split_gains(
            hand[0], shoe, up, rules, rules.max_hands - hands + 1, as_if_unsplit=textbook_split
        )
        gains["split"] = splits[-1] if textbook_split else max(splits)

    next_card = outlook.next_card[0]
    if not rules.no_hole_card:  # the face-down card is one of the harmless ones
        hole = shoe * (1 - blackjack)
        next_card = (shoe - hole / hole.sum()) / max(shoe.sum() - 1, 1)
    return Values(
        {move: float(gains[move] / played) for move in moves},
        dealer_busts=float(outlook.endings[0, 0] / played),
        hit_busts=float(next_card @ (tree.after[0] == len(tree.after))),
        dealer_blackjack=played - no_blackjack,
    )
