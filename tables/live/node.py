"""All of one process's live state. Consumers and views find it in the ASGI scope, so a test can run two."""

import asyncio
import contextlib
import contextvars
import logging
import time
from collections.abc import Callable

from channels.layers import BaseChannelLayer
from django.db import connection

from engine.phrases import RefusalError, phrase
from tables.codes import new_key
from tables.lib.limits import Limits, RateLimits
from tables.lib.metrics import Metrics
from tables.live.actor.supervisor import Supervisor
from tables.live.clock import Clock
from tables.live.cluster.health import Health
from tables.live.cluster.lease import LeaseKeeper
from tables.live.cluster.metrics import ClusterMetrics
from tables.live.cluster.relay import Relay
from tables.live.context import NodeContext
from tables.live.hub.admission import Admission
from tables.live.hub.hub import Hub
from tables.live.hub.lobby import LobbyHub
from tables.protocol.commands import Command
from tables.protocol.frames import Reply
from tables.records.housekeeping import Housekeeper
from tables.store.store import Store

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.25
HAND_OVER_SECONDS = 3.0


class Node:
    """`make_layer` gives a channel layer that other processes share. Without one, this process is alone.

    `register` is given the node's id as it opens, on a database thread, and may raise to stop it.
    """

    def __init__(
        self,
        limits: Limits,
        make_layer: Callable[[], BaseChannelLayer] | None = None,
        clock: Clock | None = None,
        build: str = "",
        register: Callable[[str], None] = lambda node: None,
    ) -> None:
        self.id = new_key()
        self._register = register
        self.limits = limits
        self.clock = clock or Clock()
        self.rate_limits = RateLimits(limits, self.clock.now)
        self.metrics = Metrics()
        self.store = Store()
        self.admission = Admission(self.store.admission, self.rate_limits.wrong_codes)
        self.closing = False
        self._health = health = Health(lambda: self.supervisor.health_changed())
        self.relay = Relay(self.id, make_layer, health)
        # A file lock keeps a second server off an SQLite file, but not off PostgreSQL.
        needs_lease = make_layer is not None or connection.vendor != "sqlite"
        self._lease = LeaseKeeper(
            self.id, self.store.leases, health, lambda: self.supervisor.stop_all(), needs_lease
        )
        self._context = NodeContext(
            self.id, build, self.clock, limits, self.store, self.relay, self._lease, health, self.metrics
        )
        self.spawn = self._context.spawn
        self.supervisor = Supervisor(self._context)
        self.hub = Hub(self._context, self.supervisor)
        self.lobby = LobbyHub(self._context)
        self.cluster_metrics = ClusterMetrics(self.metrics, self.relay)
        self.housekeeper = Housekeeper(self.id, self.ask)
        self.metrics.tables.set_function(lambda: len(self.supervisor.actors))
        self._opening: asyncio.Task[None] | None = None

    @property
    def is_healthy(self) -> bool:
        return not self.closing and self._lease.held and self.relay.listening.is_set()

    async def open(self) -> None:
        """Safe to call often: Daphne has no start-up event, so each connection calls it too."""
        if self._opening is None:
            self._opening = asyncio.create_task(self._open(), context=contextvars.Context())
        await asyncio.shield(self._opening)

    async def _open(self) -> None:
        await self.store.leases.run(self._register, self.id)
        self.spawn(self.relay.run())
        await self._lease.renew()
        self.spawn(self._lease.run())
        self.spawn(self._keep_time())
        self.spawn(self.housekeeper.run())
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self.relay.listening.wait(), 2)

    async def _keep_time(self) -> None:
        while True:
            if self.store.is_stalled:
                self._health.report_fault("the database is not answering")
            for part in (self._lease, self.relay, self._health, self.supervisor, self.hub):
                try:
                    part.tick()
                except Exception:
                    logger.exception("A fault in the %s's regular checks", type(part).__name__)
            due = time.monotonic() + TICK_SECONDS
            await asyncio.sleep(TICK_SECONDS)
            self.metrics.loop_lag.observe(max(0.0, time.monotonic() - due))

    async def ask(self, code: str, command: Command) -> None:
        """Has the table's actor, in whichever process, obey. Raises RefusalError unless it did."""
        answered: asyncio.Future[Reply | None] = asyncio.get_running_loop().create_future()

        def on_reply(reply: Reply | None, _stored: bool) -> None:
            if not answered.done():
                answered.set_result(reply)

        self.hub.room(code).ask(None, command, on_reply)
        reply = await answered
        if reply is None:
            raise RefusalError(
                "no_answer", phrase("The table did not answer, so this may not have taken effect.")
            )
        if reply["type"] == "error":
            raise RefusalError(reply["code"], reply["phrase"])

    def eject(self, guest: str, is_banned: bool) -> None:
        """Closes the guest's sockets, in every process."""
        self.relay.send_to_all("eject", guest, is_banned)

    async def close(self) -> None:
        """Hands over the tables, and tells every client to reconnect."""
        self.closing = True
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(HAND_OVER_SECONDS):
                await self.supervisor.hand_over()
        self.hub.send_everyone_away()
        self.lobby.send_everyone_away()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self.relay.flush(), 0.5)
        tasks = tuple(self._context.tasks)
        for task in tasks:
            task.cancel()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(HAND_OVER_SECONDS):
                await asyncio.gather(*tasks, return_exceptions=True)
                await self.store.close()
