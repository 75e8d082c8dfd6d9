"""Turns a trained policy into a bot."""

from collections.abc import Callable
from typing import Any

from gymnasium import ActionWrapper, Env, ObservationWrapper, Wrapper

from engine.bots import Choice, Chooser, View
from simple_jack_client.gym.encodings import asked_in, cautious
from simple_jack_client.gym.environments import RoundEnv


def as_choose(policy: Callable[[Any], Any], env: Env[Any, Any]) -> Chooser:
    """Gives a `choose(view)` that plays as `policy(observation)` does in `env`, with its wrappers.

    What `env` never asks, such as a bet if it has no shoe, is answered with the least at stake.
    """
    if not callable(policy):
        raise TypeError("A policy is a function from an observation to an action.")
    base = getattr(env, "unwrapped", None)
    if not isinstance(base, RoundEnv):
        raise TypeError("env must be one SimpleJack/ environment, as gymnasium.make gives.")
    encoding, wrappers = base.encoding, _wrappers(env)

    def choose(view: View) -> Choice:
        if view.game != encoding.game:
            raise ValueError(f"This policy learned {encoding.game}, and the table plays {view.game}.")
        if asked_in(view) not in encoding.answers:
            return cautious(view)
        observation = encoding.observe(view)
        for wrapper in reversed(wrappers):
            if isinstance(wrapper, ObservationWrapper):
                observation = wrapper.observation(observation)
        action = policy(observation)
        for wrapper in wrappers:
            if isinstance(wrapper, ActionWrapper):
                action = wrapper.action(action)
        return encoding.choice(action, view) or cautious(view)

    return choose


def _wrappers(env: Env[Any, Any]) -> list[Wrapper[Any, Any, Any, Any]]:
    """Outermost first."""
    found = []
    while isinstance(env, Wrapper):
        if env.observation_space != env.env.observation_space and not isinstance(env, ObservationWrapper):
            raise TypeError(f"{type(env).__name__} needs more than one turn's view, which is all a bot has.")
        found.append(env)
        env = env.env
    return found
