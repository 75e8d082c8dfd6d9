"""Carries messages between the processes' hubs and supervisors, over the channel layer.

A message to this process is a plain call. The others go in batches, as JSON, and may be lost: whoever
needs an answer asks again.
"""

import asyncio
import contextlib
import logging
import time
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from channels.layers import BaseChannelLayer
from pydantic_core import from_json, to_json

from tables.live.clock import LONG_AGO
from tables.live.cluster.health import Health

logger = logging.getLogger(__name__)

EVERYONE = "all"
BATCH_SECONDS = 0.003
MOST_UNSENT = 50_000  # messages for one process
# Echoes are counted, not timed, so that a busy loop is not taken for a dead Redis.
ECHOES_MISSED_WHEN_DEAF = 5
ECHOES_MISSED_TO_RECONNECT = 12


class Relay:
    def __init__(self, node: str, make_layer: Callable[[], BaseChannelLayer] | None, health: Health) -> None:
        self.node = node
        self.is_alone = make_layer is None
        self.listening = asyncio.Event()
        self._make_layer = make_layer
        self._health = health
        self._handlers: dict[str, Callable[..., None]] = {"echo": self._echo}
        self._outbox: defaultdict[str, list[tuple[Any, ...]]] = defaultdict(list)
        self._has_mail = asyncio.Event()
        self._sent_all = asyncio.Event()
        self._deaf = asyncio.Event()
        self._echoes_sent = self._echoes_heard = 0
        if self.is_alone:
            self.listening.set()
        else:
            health.heard_until = LONG_AGO

    def on(self, **handlers: Callable[..., None]) -> None:
        """Each handler is called with the sending node, and then the message's arguments."""
        self._handlers.update(handlers)

    def send(self, node: str, verb: str, *args: Any) -> None:
        if node == self.node:
            self._handlers[verb](node, *args)
        else:
            self._post(node, verb, *args)

    def send_to_all(self, verb: str, *args: Any) -> None:
        self.send(self.node, verb, *args)
        self._post(EVERYONE, verb, *args)

    def _post(self, node: str, *message: Any) -> None:
        if self._make_layer and len(self._outbox[node]) < MOST_UNSENT:
            self._outbox[node].append(message)
            self._has_mail.set()
            self._sent_all.clear()

    async def flush(self) -> None:
        if self._has_mail.is_set():
            await self._sent_all.wait()

    def tick(self) -> None:
        """The pub/sub layer never says that it has lost Redis, so we find out by talking to ourselves."""
        if self.is_alone:
            return
        missed = self._echoes_sent - self._echoes_heard
        if missed >= ECHOES_MISSED_WHEN_DEAF:
            self.listening.clear()
            self._health.report_fault("Redis is not answering")
            if missed % ECHOES_MISSED_TO_RECONNECT == 0:
                self._deaf.set()
        self._echoes_sent += 1
        self._post(self.node, "echo", self._echoes_sent, time.monotonic())

    def _echo(self, _sender: str, number: int, sent_at: float) -> None:
        if number > self._echoes_heard + 1:
            self._health.report_fault("Redis lost messages")
        self._echoes_heard = number
        self._health.heard_until = sent_at
        self.listening.set()

    async def run(self) -> None:
        while self._make_layer:
            layer = self._make_layer()
            self._deaf.clear()
            try:
                await self._use(layer)
            except Exception as error:
                self._health.report_fault(f"Redis cannot be reached ({type(error).__name__})")
                await asyncio.sleep(0.25)
            finally:
                self._outbox.clear()
                with contextlib.suppress(Exception):
                    await layer.flush()

    async def _use(self, layer: BaseChannelLayer) -> None:
        channel = await layer.new_channel()
        for node in (self.node, EVERYONE):
            await layer.group_add(_group(node), channel)
        jobs = [
            asyncio.create_task(job)
            for job in (self._read(layer, channel), self._write(layer), self._deaf.wait())
        ]
        try:
            done, _ = await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for job in jobs:
                job.cancel()
            await asyncio.gather(*jobs, return_exceptions=True)

    async def _read(self, layer: BaseChannelLayer, channel: str) -> None:
        # One long-lived reader: cancelling `receive` unsubscribes.
        while True:
            batch = await layer.receive(channel)
            if batch["from"] == self.node and batch["to"] == EVERYONE:
                continue
            for verb, *args in from_json(batch["messages"]):
                try:
                    self._handlers[verb](batch["from"], *args)
                except Exception:
                    logger.exception("A %s message from another process failed", verb)

    async def _write(self, layer: BaseChannelLayer) -> None:
        while True:
            await self._has_mail.wait()
            outbox, self._outbox = self._outbox, defaultdict(list)
            for node, messages in outbox.items():
                batch = {"type": "batch", "from": self.node, "to": node, "messages": to_json(messages)}
                await layer.group_send(_group(node), batch)
            if not self._outbox:
                self._has_mail.clear()
                self._sent_all.set()
            await asyncio.sleep(BATCH_SECONDS)


def _group(node: str) -> str:
    return f"simple-jack.{node}"
