"""Steps a second in our environments, beside Gymnasium's own. Run it with `python -m benchmarks.gym`."""

import random
import statistics
import time
from typing import Any

import click
import gymnasium

import simple_jack_client.gym  # noqa: F401 (it registers them)

ENVIRONMENTS: list[tuple[str, dict[str, Any]]] = [
    ("Blackjack-v1", {}),
    ("SimpleJack/Blackjack-v0", {}),
    ("SimpleJack/Blackjack-v0", {"chips": True}),
    ("SimpleJack/Blackjack-v0", {"chips": True, "decks": 6, "penetration": 75}),
    ("SimpleJack/SimpleJack-v0", {}),
]


def steps_a_second(env: gymnasium.Env[Any, Any], steps: int) -> float:
    """With random legal actions. The resets between episodes are timed too."""
    luck = random.Random(1)
    _, info = env.reset(seed=1)
    began = time.process_time()
    for _ in range(steps):
        legal = [action for action, allowed in enumerate(info.get("action_mask", (1, 1))) if allowed]
        _, _, is_over, _, info = env.step(luck.choice(legal))
        if is_over:
            _, info = env.reset()
    return steps / (time.process_time() - began)


@click.command()
@click.option("--steps", type=click.IntRange(1000), default=5000, show_default=True, help="In each pass.")
@click.option("--passes", type=click.IntRange(1), default=5, show_default=True)
def main(steps: int, passes: int) -> None:
    made = [gymnasium.make(name, **options) for name, options in ENVIRONMENTS]
    # They take turns, so that a busy moment slows them all alike.
    rates = [[steps_a_second(env, steps) for env in made] for _ in range(passes)]
    for (name, options), own in zip(ENVIRONMENTS, zip(*rates, strict=True), strict=True):
        spread = f"{min(own):,.0f} to {max(own):,.0f}"
        click.echo(f"{statistics.median(own):>8,.0f} steps a second ({spread})  {name} {options or ''}")


if __name__ == "__main__":
    main()
