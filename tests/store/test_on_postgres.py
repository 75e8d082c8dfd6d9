import os
import subprocess
import sys
from pathlib import Path

import pytest

TESTS = [
    "store/test_store.py",
    "store/test_new_columns.py",
    "live/test_recovery.py",
    "live/test_bugs.py",
    "guests/test_erasure.py",
    "tournaments/test_large_fields.py::test_tables_claimed_together_are_claimed_once_and_whole",
    "records/test_totals.py::test_totals_outlive_clearing_by_two_processes_at_once",
    "records/test_totals.py::test_totals_outlive_deleted_tables_but_not_an_erase",
    "api/test_api.py::test_erasing_leaves_the_name_nowhere_and_the_rounds_whole",
    "api/test_api.py::test_history_scores_and_the_record_agree_with_what_was_played",
    "live/test_limits.py::test_open_tables_hold_across_processes_and_races",
]


@pytest.mark.timeout(300)
def test_the_store_s_tests_pass_on_postgresql(postgres):
    """In a process of their own, because Django chooses its database once."""
    chosen = [f"{Path(__file__).parents[1]}/{name}" for name in TESTS]
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    done = subprocess.run(
        [
            sys.executable,
            "-m",
            "pytest",
            "-qx",
            "-p",
            "no:cacheprovider",
            "-k",
            "not redis",
            *chosen,
        ],
        env=env | {"TEST_DATABASE_URL": postgres.new_database()},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout[-4000:]
