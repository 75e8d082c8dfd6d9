"""An episode is one round, dealt by the same engine as at a live table."""

from collections.abc import Mapping
from typing import Any, cast

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from engine.board import Board
from engine.bots import Choice, View, answer_of, view_of
from engine.events import Kind, Options, RoundEnded, Seat, Turn
from engine.game import COMPUTER_NAMES, DEALER, Game
from engine.games.blackjack import Blackjack
from engine.games.simple_jack import SimpleJack
from engine.phrases import RefusalError
from engine.round import Round
from engine.series import Series
from engine.shuffle import SEED_BYTES
from simple_jack_client.gym import pictures
from simple_jack_client.gym.encodings import (
    Encoding,
    FullBlackjack,
    PlainBlackjack,
    PlainSimpleJack,
    asked_in,
    cautious,
)

Info = dict[str, Any]


def _checked(game: Game, seats: int, options: Mapping[str, object]) -> Options:
    try:
        game.check_seats(seats)
        return game.check_options(options)
    except RefusalError as refusal:
        raise ValueError(str(refusal)) from None


def _seats(game: Game, options: Options, size: int, own: int) -> list[Seat]:
    players: list[tuple[str, Kind]] = [(name, "computer") for name in COMPUTER_NAMES[: size - 2]]
    players.insert(own - 1, ("Agent", "person"))
    return [
        cast(Seat, {"seat": number, "name": name, "kind": kind, **game.tab(kind, options, {})})
        for number, (name, kind) in enumerate([*players, (DEALER, "dealer")], 1)
    ]


class RoundEnv(gymnasium.Env[Any, Any]):
    """A round that the deal decides is an episode too, of one step. Skipping it would bias every return."""

    metadata = {"render_modes": ["ansi", "human", "rgb_array"], "render_fps": 4}

    def __init__(
        self, game: Game, options: Options, seats: int, encoding: Encoding, render_mode: str | None
    ) -> None:
        self.encoding = encoding
        self.observation_space = encoding.observation_space()
        self.action_space = gymnasium.spaces.Discrete(encoding.actions)
        self.render_mode = render_mode
        self._seatings = [_seats(game, options, seats, own) for own in range(1, seats)]
        self._series = Series(game, options)
        self._is_playing = False

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        """A `seed` also brings a new shoe."""
        super().reset(seed=seed)
        if seed is not None:
            self._series.last = None
        self._seed = self.np_random.bytes(SEED_BYTES)
        self._seat = 1 + int(self.np_random.integers(len(self._seatings))) if self._seatings[1:] else 1
        self._choices: list[Choice] = []
        self._series.deal(self._seatings[self._seat - 1], self._seed)
        self._is_playing = True
        self._go_to_a_decision()
        return self.encoding.observe(self._view), {"action_mask": self.action_masks()}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, Info]:
        """A masked action gets the cautious answer, since Gymnasium lets an agent try any action."""
        if not self._is_playing:
            raise ResetNeeded("No round is being played. Call reset() to deal one.")
        choice, is_illegal = self.encoding.choice(action, self._view), False
        if not self._round.end:
            is_illegal = choice is None
            self._answer(choice or cautious(self._view))
        self._go_to_a_decision()
        end = self._round.end
        self._is_playing = not end
        info = {"action_mask": self.action_masks(), "illegal_action": is_illegal}
        return self.encoding.observe(self._view), self._reward(end) if end else 0.0, bool(end), False, info

    def action_masks(self) -> NDArray[np.int8]:
        """By the name that maskable learners look for."""
        return self.encoding.mask(self._view)

    def render(self) -> Any:
        board = Board(self._round.events)
        if self.render_mode == "rgb_array":
            return pictures.image(board, self._seat)
        if self.render_mode == "human":
            print(pictures.text(board, self._round.end))
        return pictures.text(board, self._round.end) if self.render_mode == "ansi" else None

    def __getstate__(self) -> dict[str, Any]:
        """A running round is a generator, which cannot be copied. Its inputs can, and they replay it."""
        series = self._series
        return vars(self) | {"_series": (series.game, series.options, series.last and series.last.start)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        game, options, start = state["_series"]
        vars(self).update(state, _series=Series(game, options), _choices=[])
        if start:
            self._series.last = Round(game, start, self._seed)
            for choice in state["_choices"]:
                self._answer(choice)

    def _reward(self, end: RoundEnded) -> float:
        return float(self._seat in end["winners"])

    @property
    def _round(self) -> Round:
        if self._series.last is None:
            raise ResetNeeded("No round has been dealt. Call reset() first.")
        return self._series.last

    def _answer(self, choice: Choice) -> None:
        turn = self._round.last_turn
        self._round.answer(turn["turn"], answer_of(choice, turn))
        self._choices.append(choice)

    def _go_to_a_decision(self) -> None:
        self._view = self._look()
        while self._view.moves and asked_in(self._view) not in self.encoding.answers:
            self._answer(cautious(self._view))
            self._view = self._look()
        if self.render_mode == "human":
            self.render()

    def _look(self) -> View:
        played = self._round
        if not played.end:
            return view_of(played.events, played.last_turn)
        nothing: Turn = {"type": "turn", "round": 0, "seat": self._seat, "turn": 0, "moves": [], "advice": ""}
        return view_of(played.events, nothing)


class BlackjackEnv(RoundEnv):
    """The reward is what the round won or lost, in smallest bets. `natural` and `sab` are Blackjack-v1's."""

    def __init__(
        self,
        render_mode: str | None = None,
        *,
        seats: int = 2,
        natural: bool = True,
        sab: bool = False,
        **options: bool | int,
    ) -> None:
        game = Blackjack()
        checked = _checked(game, seats, options)
        rules = game.rules_under(checked)
        if sab or not natural:
            if rules.chips:
                raise ValueError(
                    "With chips a blackjack pays the table's odds, so leave out natural and sab."
                )
            rules = rules._replace(usual_blackjack_pays=(1, 1))
        self._rules = rules
        has_shoe = rules.penetration > 0
        encoding = FullBlackjack(rules.decks, has_shoe) if rules.chips or has_shoe else PlainBlackjack()
        super().__init__(game, checked, seats, encoding, render_mode)

    def _reward(self, end: RoundEnded) -> float:
        rules = self._rules
        if rules.chips:
            won = sum(each["net"] for each in end["settlements"] if each["seat"] == self._seat)
        else:
            own = (hand for hand in end["hands"] if hand["seat"] == self._seat and "result" in hand)
            won = sum(rules.gain(hand["result"], rules.min_bet) for hand in own)
        return won / rules.min_bet


class SimpleJackEnv(RoundEnv):
    """The reward is 1 for a win, and otherwise 0."""

    def __init__(
        self, render_mode: str | None = None, *, seats: int = SimpleJack.default_seats, **options: bool | int
    ) -> None:
        game = SimpleJack()
        super().__init__(game, _checked(game, seats, options), seats, PlainSimpleJack(), render_mode)
