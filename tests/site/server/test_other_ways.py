"""The app is plain ASGI: it plays under uvicorn, and under a Daphne that lacks what server/daphne needs."""

import json
import signal
import sys

import pytest
from websockets.sync.client import connect

from simple_jack_client import play
from tests.site.server.census import census

BROWSER = {"Accept-Encoding": "gzip, deflate"}


def play_and_download(server):
    code = server.table(server.guest("Host"))
    assert [end["round"] for end in play(f"{server.url}/t/{code}", lambda view: "stand", rounds=2)] == [1, 2]
    download = server.http.get(f"/api/tables/{code}/rounds.json", headers=BROWSER)
    assert download.headers["content-encoding"] == "gzip"
    assert len(download.json()) == 2
    return code


@pytest.mark.every_python
def test_a_round_and_a_download_under_uvicorn(start_server):
    uvicorn = [sys.executable, "-m", "uvicorn", "simple_jack_site.asgi:application", "--lifespan", "on"]
    server = start_server(command=lambda server: [*uvicorn, "--port", str(server.port)])
    play_and_download(server)
    assert server.stop() in (0, -signal.SIGTERM)  # it raises the signal again once it has shut down
    assert "Application shutdown complete" in server.log
    assert "Traceback" not in server.log


@pytest.mark.parametrize(
    ("lacking", "in_use"),
    [
        ("", {"Channel", "Socket"}),
        ("application_instance", set()),
        ("allHeadersReceived numberAccepts _disconnectSelectable CONFIG_ATTRS", {"Socket"}),
        ("onMessageFrameBegin", {"Channel"}),
    ],
)
def test_a_part_whose_needs_are_not_met_is_named_and_left_out(start_daphne, lacking, in_use):
    server = start_daphne(env={"LACKING": lacking})
    with connect(server.socket_url(play_and_download(server))) as watcher:
        assert json.loads(watcher.recv())["type"] == "snapshot"
        assert {"Channel", "Socket"} & census(server).keys() == in_use
        assert server.stop() == 0
    warnings = [line for line in server.log.splitlines() if "WARNING" in line]
    assert len(warnings) == len(lacking.split())
    assert all(name in "".join(warnings) for name in lacking.split())
    assert "Traceback" not in server.log
