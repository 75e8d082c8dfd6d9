"""The list of error codes, the code that raises them and the manual agree."""

import ast
import re
from pathlib import Path

from tables.protocol.refusals import CODES

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/reference/errors.md").read_text("utf-8")


def codes_given_to(errors, packages):
    return {
        node.args[0].value
        for package in packages
        for path in (ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call)
        and ast.unparse(node.func) in errors
        and isinstance(node.args[0], ast.Constant)
    }


def test_every_code_that_is_raised_is_listed_and_no_other():
    packages = ("engine", "tables", "frontend", "simple_jack_site/web")
    assert codes_given_to({"RefusalError"}, packages) == CODES.keys()


def test_the_manual_lists_every_code_with_its_status_and_meaning():
    rows = re.findall(r"^\| `(\w+)` \| (\d+) \| (.*) \|$", MANUAL, re.M)
    assert rows == [(code, str(kind.status), kind.meaning) for code, kind in CODES.items()]


def test_the_manual_lists_the_clients_own_codes():
    listed = re.findall(r"^\| `(\w+)` \|", MANUAL.split("## From the Python client")[1], re.M)
    raised = codes_given_to({"TableError", "UnfairDealError"}, ["simple_jack_client"])
    assert set(listed) == raised - CODES.keys()
