"""The trail in docs/architecture.md leads through files and names that exist."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_each_step_of_a_move_is_where_the_page_says():
    steps = re.findall(
        r"^\| \d+ \| `(.+?)` \| (.+?) \|", (ROOT / "docs/architecture.md").read_text("utf-8"), re.M
    )
    assert len(steps) > 10
    for path, names in steps:
        folder = ROOT / "frontend/static/frontend/js" if path.endswith(".js") else ROOT
        source = (folder / path).read_text("utf-8")
        for name in re.findall("`(.+?)`", names):
            assert ("def " if path.endswith(".py") else "") + f"{name}(" in source, (path, name)
