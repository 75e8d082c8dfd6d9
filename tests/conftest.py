import os
import shutil

import pytest

from tests.support.servers import Server
from tests.support.services import Postgres, Redis


@pytest.fixture(scope="session")
def prepared_home(tmp_path_factory):
    """A data folder with an empty, migrated database. Copying it is quicker than migrating."""
    home = tmp_path_factory.mktemp("prepared")
    done = Server(home).run("migrate")
    assert done.returncode == 0, done.stderr
    return home


@pytest.fixture(scope="session")
def server(prepared_home, tmp_path_factory):
    home = shutil.copytree(prepared_home, tmp_path_factory.mktemp("server") / "home")
    running = Server(home).start()
    yield running
    running.stop()


@pytest.fixture
def start_server(prepared_home, tmp_path):
    """Servers of a test's own. They share one data folder, unless given a SIMPLE_JACK_HOME."""
    home = shutil.copytree(prepared_home, tmp_path / "home")
    started = []

    def start(*flags, wait=True, command=None, **env):
        started.append(Server(home, *flags, **env))
        return started[-1].start(wait, command)

    yield start
    for each in started:
        each.kill()


@pytest.fixture(scope="session")
def redis_server():
    redis = Redis()
    yield redis
    redis.stop()


@pytest.fixture(scope="session")
def postgres():
    database = Postgres()
    yield database
    database.remove()


def pytest_terminal_summary(terminalreporter):
    reasons = {
        report.longrepr[-1].removeprefix("Skipped: ") for report in terminalreporter.stats.get("skipped", [])
    }
    if reasons:
        terminalreporter.section("to run the skipped tests")
        for reason in sorted(reasons):
            terminalreporter.line(reason)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("FAIL_ON_SKIP") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


def pytest_configure(config):
    config.addinivalue_line("markers", "faulty: the server is expected to log a fault")
