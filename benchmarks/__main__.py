"""`python -m benchmarks`"""

import signal
import sys
import tempfile
from pathlib import Path

import click

from benchmarks.chart import chart
from benchmarks.processes import RunError
from benchmarks.report import report
from benchmarks.results import Results
from benchmarks.runner import Runner
from benchmarks.scenarios import NODE_PEERS, SCENARIOS, TITLES, Plan, Scenario
from benchmarks.servers import node_version

SPARE_FILES = 500
_ABOVE_ZERO = click.FloatRange(0, min_open=True)
_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command(context_settings={"show_default": True})
@click.argument("names", nargs=-1, type=click.Choice(list(SCENARIOS)))
@click.option(
    "--server",
    "servers",
    multiple=True,
    type=click.Choice(list(TITLES)),
    help="Only this one; may be repeated. Simple Jack always runs, since the others replay what it sent.",
)
@click.option("--repeats", type=click.IntRange(0), default=3, help="With 0, only report the saved runs.")
@click.option("--seconds", type=_ABOVE_ZERO, default=Plan.seconds, help="How long each run is measured.")
@click.option("--scale", type=_ABOVE_ZERO, default=Plan.scale, help="Multiplies the tables, or the crowd.")
@click.option(
    "--heartbeat",
    type=click.FloatRange(0),
    default=Plan.heartbeat,
    help="Seconds of silence before a viewer pings; 0 for none.",
)
@click.option(
    "--churn-minutes",
    type=_ABOVE_ZERO,
    default=Plan.churn_minutes,
    help="The length of `churn`, which runs once.",
)
@click.option(
    "--endurance-minutes",
    type=_ABOVE_ZERO,
    default=Plan.endurance_minutes,
    help="The length of `endurance`, which runs once.",
)
@click.option(
    "--results", "path", type=_FILE, default="build/benchmark.json", help="The runs are added to it."
)
@click.option("--chart", "chart_path", type=_FILE, help="Write the chart here, as SVG.")
def main(
    names: tuple[str, ...],
    servers: tuple[str, ...],
    repeats: int,
    path: Path,
    chart_path: Path | None,
    **plan: float,
) -> None:
    """Measure Simple Jack beside other servers, on loopback. With no names, run all the short ones."""
    scenarios = [SCENARIOS[name] for name in names or SCENARIOS if names or not SCENARIOS[name].is_long]
    try:
        results = Results(path)
    except (ValueError, TypeError, KeyError) as error:
        raise click.ClickException(f"{path} does not hold benchmark results: {error}") from None
    failures = 0
    if repeats:
        path.parent.mkdir(parents=True, exist_ok=True)
        failures = _measure(scenarios, servers or tuple(TITLES), repeats, Plan(**plan), results)
    click.echo(report(results) or f"{path} holds no runs.")
    if chart_path:
        chart_path.write_text(chart(results), encoding="utf-8")
    sys.exit(1 if failures else 0)


def _measure(
    scenarios: list[Scenario], servers: tuple[str, ...], repeats: int, plan: Plan, results: Results
) -> int:
    """How many runs failed."""
    if sys.platform != "linux":
        raise click.ClickException("The benchmark reads Linux's counters of packets and memory.")
    scaled = [scenario.scaled(plan.scale) for scenario in scenarios]
    _allow_files(max(each.files for each in scaled) + SPARE_FILES)
    needs_node = any(peer in NODE_PEERS and peer in servers for each in scenarios for peer in each.peers)
    try:
        node = node_version() if needs_node else ""
    except RunError as error:
        raise click.ClickException(f"{error}. Or choose other servers with --server.") from None
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are stopped too
    with tempfile.TemporaryDirectory(prefix="simple-jack-benchmark-") as scratch:
        runner = Runner(results, plan, Path(scratch), node)
        # Round by round, so that a noisy minute spoils one run of several rows and not all of one.
        for repeat in range(repeats):
            for scenario in scenarios:
                if not (scenario.is_long and repeat):
                    runner.run(scenario, servers)
    return runner.failures


def _allow_files(count: int) -> None:
    """The servers inherit this."""
    import resource

    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if hard < count:
        raise click.ClickException(f"This needs {count:,} open files, and `ulimit -Hn` is {hard:,}.")
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))


if __name__ == "__main__":
    main()
