"""A bot that teaches itself Blackjack by Q-learning.

Teach it: python q_learning_bot.py
Rank it:  simple-jack simulate blackjack --bot q_learning_bot.py
Seat it:  python q_learning_bot.py TABLE_LINK
"""

import sys
from pathlib import Path

import gymnasium
import numpy as np

from simple_jack_client import play
from simple_jack_client.gym import as_choose

SAVED = Path(__file__).with_name("_q_values.npy")
EXPLORATION = 0.5


def learn(env, episodes, seed=1):
    """Gives each action's value, by the hand's total, the Dealer's card and whether the hand is soft."""
    values, tries = np.zeros((32, 11, 2, 2)), np.zeros((32, 11, 2, 2))
    luck = np.random.default_rng(seed)
    for episode in range(episodes):
        state, _ = env.reset(seed=None if episode else seed)
        is_over = False
        while not is_over:
            action = luck.integers(2) if luck.random() < EXPLORATION else values[state].argmax()
            after, reward, is_over, _, _ = env.step(action)
            target = reward if is_over else values[after].max()
            tries[state][action] += 1
            values[state][action] += (target - values[state][action]) / tries[state][action]
            state = after
    return values


env = gymnasium.make("SimpleJack/Blackjack-v0")
if __name__ == "__main__" and not sys.argv[1:]:
    np.save(SAVED, learn(env, 200_000))
values = np.load(SAVED) if SAVED.exists() else learn(env, 3_000)  # a contest waits only seconds for it
choose = as_choose(lambda state: values[state].argmax(), env)

if __name__ == "__main__" and sys.argv[1:]:
    play(sys.argv[1], choose, name="Q-learner")
