"""Both recipes of docs/deploying.md, from real processes behind a real nginx."""

import re

import httpx
import pytest
import yaml
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed

from tests.deploy.steps import BANNER, DECK, ROOT, at_table, log_in_to_the_admin, make_admin
from tests.support.programs import wait_until
from tests.support.servers import Server


def test_the_small_server_under_https_and_a_sub_path(start_server, nginx, visit):
    public = f"https://cards.test:{nginx.https_port}/cards"
    server = start_server(SIMPLE_JACK_PUBLIC_URL=f"{public}/")
    changes = {":3000": f":{server.port}", "location / ": "location /cards/ "}
    nginx.start("small-server.conf", changes, https=True)
    make_admin(server)
    code = server.table(server.guest("Host"), seats=2)
    server.arrange(code, DECK)

    ada = visit(public, ignore_https_errors=True)
    asked = []
    ada.page.on("request", lambda request: asked.append(request.url))
    ada.page.on("websocket", lambda socket: asked.append(socket.url.replace("wss:", "https:")))
    ada.sit(code)
    ada.press("Start game", "Hit me", "Stand")
    expect(ada.banner).to_have_text(BANNER)
    assert f"{public}/t/{code}" in ada.page.content()
    assert server.http.get(f"/api/tables/{code}").json()["url"] == f"{public}/t/{code}"
    log_in_to_the_admin(ada)

    assert f"{public}/ws/tables/{code}" in asked
    assert [url for url in asked if not url.startswith((f"{public}/", "data:"))] == []
    cookies = ada.context.cookies()
    assert {"simple_jack_guest", "sessionid"} <= {cookie["name"] for cookie in cookies}
    assert {(cookie["path"], cookie["secure"]) for cookie in cookies} == {("/cards/", True)}
    plain = httpx.get(f"http://127.0.0.1:{nginx.http_port}/cards/", trust_env=False)
    assert plain.headers["location"] == "https://127.0.0.1/cards/"
    assert server.http.get("/", headers={"Host": "other.test"}).status_code == 400


def test_djangos_deployment_checks_pass_over_https(idle):
    env = idle.env | {"SIMPLE_JACK_PUBLIC_URL": "https://cards.test/"}
    done = idle.run("check", "--deploy", "--fail-level", "WARNING", env=env)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(("trusted", "statuses"), [("", [201, 429, 429]), ("127.0.0.1", [201, 201, 429])])
def test_a_forwarded_address_counts_only_from_a_trusted_proxy(start_server, nginx, trusted, statuses):
    server = start_server(
        SIMPLE_JACK_TRUSTED_PROXIES=trusted, SIMPLE_JACK_RATE_LIMITS=1, SIMPLE_JACK_MAX_NEW_GUESTS_PER_HOUR=1
    )

    def new_guest(url, claimed):
        headers = {"X-Forwarded-For": claimed}
        return httpx.post(
            f"{url}/api/guests", json={"name": "A"}, headers=headers, trust_env=False
        ).status_code

    # The last one's own proxy added the right-hand address. The left-hand one is only its word.
    claims = ["192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.1"]
    assert [new_guest(server.url, claimed) for claimed in claims] == statuses

    changes = {"web-1:3000": f"127.0.0.1:{server.port}", "web-2:3000": f"127.0.0.1:{server.port}"}
    nginx.start("compose.conf", changes, https=False)
    through_nginx = [new_guest(f"http://127.0.0.1:{nginx.http_port}", f"192.0.2.{n}") for n in (8, 9)]
    assert through_nginx[1] == 429


def test_the_compose_topology_plays_through_a_rolling_restart(
    start_server, nginx, redis_server, postgres, tmp_path
):
    services = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
    given = services["web-1"]["environment"]
    assert given == services["web-2"]["environment"] == services["migrate"]["environment"]
    assert given["PGPASSWORD"].startswith("${POSTGRES_PASSWORD:?")  # which has no default
    env = {name: re.sub(r"\$\{.*\}", "", value) for name, value in given.items()}
    env |= {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis_server.url}
    env["SIMPLE_JACK_HOME"] = tmp_path / "volume"

    assert Server(tmp_path, **env).run(*services["migrate"]["command"][1:]).returncode == 0
    webs = [start_server(wait=False, **env) for _ in range(2)]
    wait_until(lambda: all(web.is_healthy() for web in webs), "both", timeout=60)
    changes = {f"web-{number}:3000": f"127.0.0.1:{web.port}" for number, web in enumerate(webs, 1)}
    nginx.start("compose.conf", changes, https=False)

    ada = webs[0].guest()
    code = webs[1].table(ada, game="blackjack", options={"chips": True})
    url = f"ws://127.0.0.1:{nginx.http_port}/ws/tables/{code}"
    with at_table(url, ada) as player, at_table(url, None) as spectator:  # nginx gives them one each
        player.send("sit")
        player.send("start")
        turn = player.hear("turn")
        assert spectator.hear("turn") == turn
        assert webs[0].stop() == 0
        webs[0].start()
        assert webs[1].stop() == 0
        for viewer in (player, spectator):
            with pytest.raises(ConnectionClosed, match="4000"):
                viewer.hear("round_ended")
    with at_table(url, ada) as player:
        player.send("move", round=1, turn=turn["turn"], move="bet", amount=10)
        assert player.hear("card")["round"] == 1
