"""The admin in another process than the table."""

import asyncio
import json

import httpx
from websockets.asyncio.client import connect

from tests.admin.operator import Operator, make_admin
from tests.support.programs import wait_until
from tests.support.servers import bearer


async def test_an_operator_runs_a_table_that_another_process_owns(start_server, redis_server):
    owner, other = (start_server(wait=False, REDIS_URL=redis_server.url) for _ in range(2))
    make_admin(owner, "boss")
    for each in (owner, other):
        wait_until(each.is_healthy, "the server", timeout=60)
    guest = owner.guest()
    code = owner.table(guest)
    async with (
        asyncio.timeout(60),
        connect(owner.socket_url(code), additional_headers=bearer(guest), proxy=None) as socket,
        httpx.AsyncClient(base_url=other.url, trust_env=False, timeout=30) as http,
    ):

        async def hears(kind):
            while (frame := json.loads(await socket.recv()))["type"] != kind:
                pass
            return frame

        await hears("snapshot")
        boss = Operator(http)
        await boss.log_in("boss")
        await boss.order("/admin/tables/table/1/notice/", text="From next door")
        assert (await hears("notice"))["text"] == "From next door"
        metrics = (await boss.get("/metrics")).text.split("\n")
        sockets = [line for line in metrics if line.startswith("simple_jack_sockets{")]
        assert sorted(line.split()[1] for line in sockets) == ["0.0", "1.0"]
        await boss.order(f"/admin/tables/guest/{guest['id']}/ban/")
        assert (await hears("error"))["code"] == "banned"
    assert f"table {code} round 0: Sent a notice. (admin boss)" in other.log
