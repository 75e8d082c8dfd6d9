"""An actor's only way to be heard: it numbers each event, encodes it once, and sends it to the hubs."""

import time

from tables.lib.metrics import Metrics
from tables.live.cluster.lease import LeaseKeeper
from tables.live.cluster.relay import Relay
from tables.live.feed import Entry, Feed
from tables.protocol.frames import Reply, TableEvent, encode
from tables.store.writer import LostTableError


class Publisher:
    def __init__(self, code: str, feed: Feed, relay: Relay, lease: LeaseKeeper, metrics: Metrics) -> None:
        self.feed = feed
        self.hubs: dict[str, float] = {}  # the nodes that have viewers, and when each last said so
        self._code = code
        self._relay = relay
        self._lease = lease
        self._metrics = metrics
        self._unsent: list[Entry] = []
        self._is_open = False

    def show(self, event: TableEvent) -> None:
        seq = self.feed.seq + len(self._unsent) + 1
        self._unsent.append((event["type"], f'{encode(event)[:-1]},"seq":{seq}}}'))

    def flush(self) -> None:
        """What was shown in one step leaves together, which is one system call a socket."""
        if self._unsent and self._is_open:
            after, entries = self.feed.seq, self._fold()
            for node in tuple(self.hubs):
                self._relay.send(node, "events", self._code, self.feed.epoch, after, entries)

    def _fold(self) -> list[Entry]:
        self._check_lease()
        entries, self._unsent = self._unsent, []
        self.feed.add(entries)
        self._metrics.events.count += len(entries)
        return entries

    def reply(self, node: str, key: str, reply: Reply, stored: bool) -> None:
        self._check_lease()
        self._relay.send(node, "reply", self._code, key, reply, stored)

    def hear_from(self, node: str, sockets: int, wants_state: bool) -> None:
        """A hub's report. The answer is our heartbeat, from which it learns of a lost last event."""
        if not sockets:
            self.hubs.pop(node, None)
            return
        is_new = node not in self.hubs
        self.hubs[node] = time.monotonic()
        if not self._is_open or not self._lease.held:
            return
        if wants_state or is_new:
            self._send_state(node)
        else:
            self._relay.send(node, "events", self._code, self.feed.epoch, self.feed.seq, ())

    def open(self) -> None:
        """Starts the hubs off from all that has been shown so far, as one snapshot."""
        self._fold()
        self._is_open = True
        for node in tuple(self.hubs):
            self._send_state(node)

    def _send_state(self, node: str) -> None:
        self._relay.send(node, "state", self._code, self.feed.epoch, self.feed.seq, self.feed.summary())

    def say_goodbye(self) -> None:
        for node in tuple(self.hubs):
            self._relay.send(node, "gone", self._code)

    def _check_lease(self) -> None:
        if not self._lease.held:
            raise LostTableError
