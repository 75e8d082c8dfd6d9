"""CPU a frame as an SVG bar chart."""

from benchmarks.report import number
from benchmarks.results import Results
from benchmarks.scenarios import PRODUCT, SCENARIOS, TITLES

WIDTH, LEFT, LONGEST, ROW = 720, 150, 480, 22
OURS, THEIRS, INK = "#1a7f4b", "#9aa4ae", "#1f2328"
HEADROOM = 1.5


def chart(results: Results) -> str:
    groups = {
        name: {server: cost for server in TITLES if (cost := results.median(name, server, "cpu_us"))}
        for name in SCENARIOS
    }
    # At textbook Channels' scale the other bars would be slivers, so its own is cut short.
    costs = [cost for bars in groups.values() for server, cost in bars.items() if server != "textbook"]
    most = max(costs, default=1) * HEADROOM
    title = "CPU for each delivered frame, in microseconds (less is better)"
    parts, y = [f'<text x="16" y="28" font-size="16" font-weight="bold">{title}</text>'], 36
    for name, bars in groups.items():
        if not bars:
            continue
        y += ROW + 8
        scenario = SCENARIOS[name].scaled(results.current(name, PRODUCT)[0].plan.scale)
        size = f"{scenario.tables:,} × {scenario.sockets:,} sockets"
        parts.append(f'<text x="16" y="{y}"><tspan font-weight="bold">{name}</tspan>: {size}</text>')
        for server, cost in bars.items():
            y += ROW
            parts += _bar(server, cost, most, y)
    height = y + 20
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" '
            f'role="img" font-family="sans-serif" font-size="13" fill="{INK}">',
            f"<title>{title}</title>",
            f'<rect width="{WIDTH}" height="{height}" fill="#fff"/>',
            *parts,
            "</svg>\n",
        ]
    )


def _bar(server: str, cost: float, most: float, y: int) -> list[str]:
    length = round(min(cost / most, 1) * LONGEST)
    colour = OURS if server == PRODUCT else THEIRS
    parts = [
        f'<text x="{LEFT - 8}" y="{y}" text-anchor="end">{TITLES[server]}</text>',
        f'<rect x="{LEFT}" y="{y - 13}" width="{length}" height="16" fill="{colour}"/>',
        f'<text x="{LEFT + length + 6}" y="{y}">{number(cost)}</text>',
    ]
    if cost > most:
        parts.append(
            f'<path d="M{LEFT + length - 30} {y + 4}l8 -18m0 18l8 -18" stroke="#fff" stroke-width="3"/>'
        )
    return parts
