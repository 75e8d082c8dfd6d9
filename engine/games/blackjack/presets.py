"""Games that people meet in casinos. Each is typical of its place, where tables differ."""

from engine.game import Preset
from engine.games.blackjack.rules import Rules
from engine.phrases import Phrase, phrase

_HOUSE_RULES = (
    "chips", "decks", "penetration", "hit_soft_17", "double_after_split", "surrender",
    "six_to_five", "double_9_to_11", "no_hole_card",
)  # fmt: skip
_SHOE = Rules(chips=True, decks=6, penetration=75)


def _preset(label: Phrase, rules: Rules) -> Preset:
    return Preset(label, {name: getattr(rules, name) for name in _HOUSE_RULES})


PRESETS = (
    _preset(phrase("Kitchen table"), Rules()),
    _preset(phrase("Las Vegas"), _SHOE._replace(hit_soft_17=True, surrender=True)),
    _preset(phrase("Las Vegas, 6:5"), _SHOE._replace(hit_soft_17=True, six_to_five=True)),
    _preset(phrase("Atlantic City"), _SHOE._replace(decks=8)),
    _preset(phrase("Double deck"), _SHOE._replace(decks=2, penetration=65, hit_soft_17=True)),
    _preset(phrase("European"), _SHOE._replace(double_9_to_11=True, no_hole_card=True)),
)
