"""Bots play the same decks from the same seats, each in a process that can be ended if it hangs."""

import multiprocessing
import os
import random
import re
import runpy
import signal
import sys
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from multiprocessing.connection import Connection, wait
from pathlib import Path

import click

from engine.bots import Chooser, answer_of, view_of
from engine.events import Turn
from engine.phrases import RefusalError
from engine.round import Round
from engine.series import Series
from simple_jack_site.cli.simulation.figures import Mean, cores, returns, round_seeds
from simple_jack_site.cli.simulation.odds import Plan
from simple_jack_site.cli.terminal.text import harmless

ROUNDS_A_REPORT = 100
STARTUP_SECONDS = 60  # for Python itself, which is not the bot's doing
_PYTHON_FILE = re.compile(r".*\.pyw?(\.txt)?\s*", re.IGNORECASE | re.DOTALL)  # Notepad adds the .txt


@dataclass(slots=True)
class Entry:
    """A bot's standing. Its process sends this as it goes."""

    name: str
    played: int = 0
    score: Mean = field(default_factory=Mean)
    fault: str | None = None


def bot_files(paths: Sequence[Path]) -> list[Path]:
    files = []
    for path in paths:
        if not path.exists():
            raise click.ClickException(f"There is no file or folder {str(path)!r}.")
        found = _bots_in(path) if path.is_dir() else [path]
        if not found:
            raise click.ClickException(f"The folder {str(path)!r} holds no .py file.")
        files += found
    return list(dict.fromkeys(files))


def _bots_in(folder: Path) -> list[Path]:
    """Names all that it leaves out, since any of it may be a pupil's work."""
    found = []
    for path in sorted(folder.iterdir()):
        if path.name.startswith(("_", ".")):
            why = f"its name starts with {path.name[0]}"
        elif _PYTHON_FILE.fullmatch(path.name):
            found.append(path)
            continue
        else:
            why = "it is a folder, which needs a --bot of its own" if path.is_dir() else "it is no .py file"
        if path.name != "__pycache__":
            click.echo(harmless(f"Not run: {path}, since {why}."), err=True)
    return found


def hold(plan: Plan, files: list[Path], patience: float, progress: Callable[[int], None]) -> list[Entry]:
    names = [file.name for file in files]
    runs = [_Run(plan, file, file.name if names.count(file.name) == 1 else str(file)) for file in files]
    waiting, running = list(runs), list[_Run]()
    try:
        while waiting or running:
            while waiting and len(running) < cores():
                running.append(waiting.pop(0))
                running[-1].start()
            wait([run.pipe for run in running], min(run.deadline for run in running) - time.monotonic())
            for run in list(running):
                before = run.entry.played
                run.listen(patience)
                if run.entry.fault or run.entry.played == plan.rounds:
                    run.stop()
                    running.remove(run)
                progress((plan.rounds if run.entry.fault else run.entry.played) - before)
    finally:
        for run in running:
            run.stop()
    return [run.entry for run in runs]


class _Run:
    def __init__(self, plan: Plan, file: Path, name: str) -> None:
        self.entry = Entry(name)
        self._plan = plan
        self._file = file

    def start(self) -> None:
        self.pipe, far_end = multiprocessing.Pipe(duplex=False)
        self._process = multiprocessing.Process(
            target=_compete, args=(self._plan, self._file, self.entry, far_end)
        )
        self._process.start()
        far_end.close()
        self.deadline = time.monotonic() + STARTUP_SECONDS

    def listen(self, patience: float) -> None:
        try:
            if self.pipe.poll():
                self.entry = self.pipe.recv()
                self.deadline = time.monotonic() + patience
            elif time.monotonic() >= self.deadline:
                self.entry.fault = f"hung: over {patience:g} s to load, or to play {ROUNDS_A_REPORT} rounds"
        except (EOFError, OSError):
            self.entry.fault = "crashed: its process ended"

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


class _FaultError(Exception):
    """The bot broke a rule of the contest."""


def _compete(plan: Plan, file: Path, entry: Entry, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # What a bot prints must not end up in the ranking.
    silence = os.open(os.devnull, os.O_WRONLY)
    os.dup2(silence, 1)
    os.dup2(silence, 2)
    random.seed(plan.seed)
    pipe.send(entry)
    try:
        choose = _load(file)
        pipe.send(entry)
        for score in _scores(plan, choose):
            entry.played += 1
            if score is not None:
                entry.score.add(score)
            if entry.played % ROUNDS_A_REPORT == 0 and entry.played < plan.rounds:
                pipe.send(entry)
        if not entry.score.count:
            entry.fault = "sat out every round"
    except _FaultError as fault:
        entry.fault = str(fault)
    except BaseException as error:  # sys.exit() too
        lines = [
            frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(file)
        ]
        place = f" on line {lines[-1]}" if lines else ""
        entry.fault = f"crashed{place}: {type(error).__name__}: {error!s:.120}"
        if "null bytes" in entry.fault and not lines:  # all that Python says of UTF-16
            entry.fault += ". Save the file as UTF-8"
    pipe.send(entry)


def _load(file: Path) -> Chooser:
    sys.path.insert(0, str(file.parent))  # as when it is run as a script
    choose: Chooser | None = runpy.run_path(str(file)).get("choose")
    if not callable(choose):
        raise _FaultError("defines no function choose(view)")
    return choose


def _scores(plan: Plan, choose: Chooser) -> Iterator[float | None]:
    """For each round, the bot's return or else whether it won. None if it sat out, or the round was void."""
    game = plan.seating.game
    series = Series(game, plan.seating.options)
    rotation = [
        plan.seating.seats("Bot", at=seat, drinks=plan.drinks) for seat in range(1, plan.seating.size)
    ]
    for number, seed in enumerate(round_seeds(plan.seed, range(plan.rounds))):
        seat = number % len(rotation) + 1
        played = series.deal(rotation[seat - 1], seed)
        while not played.end:
            turn = played.last_turn
            _move(played, turn, choose(view_of(played.events, turn)), number + 1)
        yield returns(played.end).get(seat) if game.has_strategy else seat in played.end["winners"]


def _move(played: Round, turn: Turn, choice: object, number: int) -> None:
    try:
        played.answer(turn["turn"], answer_of(choice, turn))
    except (RefusalError, TypeError) as refusal:
        raise _FaultError(f"illegal move {choice!r:.40} in round {number}: {refusal}") from None
