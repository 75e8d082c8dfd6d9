"""A contest's rounds. They follow from the plan, so a bot's answers are enough to play them again."""

from collections.abc import Iterator

from engine.bots import answer_of
from engine.game import Game
from engine.questions import Answer
from engine.round import Round
from engine.series import Series
from simple_jack_site.cli.simulation.figures import round_seeds
from simple_jack_site.cli.simulation.odds import Plan

Line = tuple[Answer, ...]  # all that a bot answered in one round


class Deal:
    """One round's cards and seats, which can be played in more ways than one."""

    def __init__(self, game: Game, number: int, seat: int, seed: bytes, first: Round) -> None:
        self.number = number  # from 1
        self.seat = seat  # the bot's
        self.start = first.start
        self._game = game
        self._seed = seed
        self._unplayed = [first]
        self._won: dict[Line, bool] = {}

    def begin(self) -> Round:
        """A shoe goes on from the round that the first call gives."""
        return self._unplayed.pop() if self._unplayed else Round(self._game, self.start, self._seed)

    def play(self, line: Line) -> Round:
        """Where the line stops short, the seat plays on as a sober computer would."""
        played, answers = self.begin(), iter(line)
        while not played.end:
            turn = played.last_turn
            played.answer(turn["turn"], next(answers, None) or answer_of(turn["advice"], turn))
        return played

    def is_won_after(self, line: Line) -> bool:
        if line not in self._won:
            end = self.play(line).end
            self._won[line] = end is not None and self.seat in end["winners"]
        return self._won[line]


def deals(plan: Plan, numbers: range) -> Iterator[Deal]:
    """The bot moves one seat along each round. With a shoe, `numbers` must start at a shuffle."""
    seating = plan.seating
    series = Series(seating.game, seating.options)
    rotation = [seating.seats("Bot", at=seat, drinks=plan.drinks) for seat in range(1, seating.size)]
    for number, seed in zip(numbers, round_seeds(plan.seed, numbers), strict=True):
        place = number % len(rotation)
        yield Deal(seating.game, number + 1, place + 1, seed, series.deal(rotation[place], seed))
