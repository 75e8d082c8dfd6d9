"""Gymnasium environments on the engine that deals. docs/reference/gymnasium.md is their manual.

Importing this registers them. Only their ids and the names below are public.
"""

try:
    import gymnasium
except ModuleNotFoundError as missing:
    missing.msg += ". Install Simple Jack with its extra, as simple-jack[gym]."
    raise

from simple_jack_client.gym.encodings import Action, Asked
from simple_jack_client.gym.policies import as_choose

__all__ = ["Action", "Asked", "as_choose"]

gymnasium.register("SimpleJack/Blackjack-v0", f"{__name__}.environments:BlackjackEnv")
gymnasium.register("SimpleJack/SimpleJack-v0", f"{__name__}.environments:SimpleJackEnv")
