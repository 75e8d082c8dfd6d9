"""The list of error codes, the code that raises them and the manual agree."""

import ast
import re
from pathlib import Path

from tables.protocol.refusals import CODES

ROOT = Path(__file__).parents[2]


def test_every_code_that_is_raised_is_listed_and_no_other():
    raised = {
        node.args[0].value
        for package in ("engine", "tables", "frontend", "simple_jack_site/web")
        for path in (ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call)
        and ast.unparse(node.func) == "RefusalError"
        and isinstance(node.args[0], ast.Constant)
    }
    assert raised == CODES.keys()


def test_the_manual_lists_every_code_with_its_status_and_meaning():
    rows = re.findall(r"^\| `(\w+)` \| (\d+) \| (.*) \|$", (ROOT / "docs/errors.md").read_text("utf-8"), re.M)
    assert rows == [(code, str(kind.status), kind.meaning) for code, kind in CODES.items()]
