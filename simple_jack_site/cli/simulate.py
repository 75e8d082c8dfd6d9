"""`simple-jack simulate`: a game's odds, or a ranking of bots."""

import math
import secrets
import sys
from pathlib import Path

import click

from simple_jack_site.cli.simulation import contest, odds, reports
from simple_jack_site.cli.terminal.seating import Seating, seating_parameters

ODDS_ROUNDS = 100_000
CONTEST_ROUNDS = 10_000


@click.command()
@seating_parameters
@click.option(
    "--rounds",
    type=click.IntRange(1, 10**9),
    help=f"How many to play.  [default: {ODDS_ROUNDS:,}, or {CONTEST_ROUNDS:,} a bot]",
)
@click.option("--drinks", type=click.IntRange(0, 1000), default=0, help="Hold each computer at this many.")
@click.option("--seed", help="Any text. The same seed gives the same figures.")
@click.option(
    "--bot",
    "bots",
    multiple=True,
    type=click.Path(path_type=Path),
    help="Rank this bot file, or every one in this folder. They run as ordinary Python, with no sandbox.",
)
@click.option(
    "--patience",
    type=click.FloatRange(0.1, 3600),
    default=5,
    show_default=True,
    metavar="SECONDS",
    help=f"How long a bot may take to load, or to play {contest.ROUNDS_A_REPORT} rounds.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option("--csv", "as_csv", is_flag=True, help="Print the bots' ranking as CSV.")
def command(
    game: str,
    seats: int | None,
    options: tuple[str, ...],
    rounds: int | None,
    drinks: int,
    seed: str | None,
    bots: tuple[Path, ...],
    patience: float,
    as_json: bool,
    as_csv: bool,
) -> None:
    """Play many rounds with computers only and report the odds, or rank bots."""
    if as_csv and (as_json or not bots):
        raise click.UsageError("--csv needs --bot, and does not go with --json.")
    if math.isnan(patience):  # which no range can refuse
        raise click.UsageError("--patience is a number of seconds.")
    seating = Seating.asked_for(game, seats, options)
    if drinks and "drinks" not in seating.seats()[0]:
        click.echo("Computers do not drink at this table, so --drinks changes nothing.", err=True)
        drinks = 0
    files = contest.bot_files(bots)
    rounds = rounds or (CONTEST_ROUNDS if files else ODDS_ROUNDS)
    plan = odds.Plan(seating, rounds, drinks, secrets.token_hex(4) if seed is None else seed)
    if files:
        click.echo("Bot files run as ordinary Python, with no sandbox.", err=True)

    with click.progressbar(
        length=rounds * (len(files) or 1), label="Playing", file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        report: reports.Odds | reports.Ranking
        if files:
            report = reports.Ranking(plan, contest.hold(plan, files, patience, bar.update))
        else:
            report = reports.Odds(plan, odds.measure(plan, bar.update))

    if as_csv and isinstance(report, reports.Ranking):
        click.echo(report.csv(), nl=False)
    else:
        click.echo(report.json() if as_json else report.text())
