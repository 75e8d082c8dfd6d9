"""One table as a hub sees it: finds its owner, keeps its events in order, and repeats commands."""

import asyncio
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tables.live.actor.supervisor import Supervisor
from tables.live.clock import LONG_AGO
from tables.live.context import NodeContext
from tables.live.feed import Entry, Feed
from tables.live.hub.audience import Audience, Viewer
from tables.live.hub.connection import FrameBatch
from tables.protocol.commands import Command
from tables.protocol.frames import CloseCode, Reply
from tables.protocol.reading import error_frame
from tables.records.lookup import no_such_table

REPEAT_SECONDS = 1.0  # for reports and for unanswered commands
SILENCE_SECONDS = 2.5  # of an owner, before we try to claim its table
SEEK_SECONDS = 0.5
PATIENCE_SECONDS = 1.0  # a hand-over is quicker than this, and viewers need not hear of it
GIVE_UP_SECONDS = 15.0

# Given the reply, or None if the outcome is unknown; and whether the command stored something.
OnReply = Callable[[Reply | None, bool], None]


@dataclass(slots=True)
class _Request:
    guest: str | None
    command: Command
    on_reply: OnReply
    made_at: float
    sent_at: float = LONG_AGO


class Room:
    def __init__(self, code: str, context: NodeContext, supervisor: Supervisor) -> None:
        self.code = code
        self.audience = Audience(context.limits.spectators, context.build)
        self._context = context
        self._find_owner = supervisor.find
        self._node = ""  # the owner's, if we know it
        self._feed: Feed | None = None
        self._in_step = False  # whether the feed has every event so far
        self._requests: dict[str, _Request] = {}
        self._seeking = False
        self._sought_at = self._reported_at = self._owner_healthy_at = LONG_AGO
        self._heard_at = self._well_at = time.monotonic()

    @property
    def is_empty(self) -> bool:
        return not self.audience and not self._requests

    @property
    def _is_current(self) -> bool:
        if self._node == self._context.node:
            return self._in_step and self._context.lease.held
        return self._in_step and time.monotonic() - self._heard_at < SILENCE_SECONDS

    @property
    def _is_healthy(self) -> bool:
        return self._context.health.healthy and time.monotonic() >= self._owner_healthy_at

    # From the sockets.

    def join(self, viewer: Viewer) -> None:
        self.audience.add(viewer, time.monotonic())
        if self._feed and self._is_current:
            self.audience.admit(self._feed)
        self._report()

    def leave(self, viewer: Viewer) -> None:
        self.audience.remove(viewer)
        if not self.audience:
            self._in_step = False  # the owner is about to stop sending
        if self._node:
            self._report()

    def sync(self, viewer: Viewer) -> None:
        assert self._feed
        self.audience.send_snapshot(viewer, self._feed)
        if viewer.guest:
            self.audience.note_arrival(viewer.guest)
            self._report()

    def ask(self, guest: str | None, command: Command, on_reply: OnReply) -> None:
        if guest and self.audience.note_speaker(guest):
            self._report()
        key = f"{time.time_ns() // 1_000_000:x}{random.getrandbits(40):x}"
        self._requests[key] = request = _Request(guest, command, on_reply, time.monotonic())
        self._send(key, request)

    # From the owner.

    def on_state(self, node: str, epoch: int, seq: int, summary: Sequence[Entry]) -> None:
        old = self._feed
        if old and (epoch, seq) < (old.epoch, old.seq):
            return  # from an owner that has been replaced
        self._node, self._heard_at, self._in_step = node, time.monotonic(), bool(self.audience)
        self._feed = feed = Feed(self._context.clock, epoch, seq, summary)
        if old and (epoch, seq) != (old.epoch, old.seq):
            self._context.metrics.resyncs.inc()
            self.audience.start_over(feed)
            if not self._is_healthy:
                self.audience.tell_to_wait()  # or the snapshot would say that the wait is over
        self.audience.admit(feed)

    def on_events(self, node: str, epoch: int, after: int, entries: Sequence[Entry]) -> None:
        """The events that follow number `after`. A heartbeat is this with none."""
        feed = self._feed
        if feed and epoch < feed.epoch:
            return
        self._heard_at = time.monotonic()
        if not feed or (epoch, after) != (feed.epoch, feed.seq):
            if self._in_step:
                self._in_step = False
                self._report()
        elif entries:
            feed.add(entries)
            self.audience.send(FrameBatch(*[text for _, text in entries]))

    def on_reply(self, node: str, key: str, reply: Reply, stored: bool) -> None:
        self._heard_at = time.monotonic()
        if request := self._requests.pop(key, None):
            request.on_reply(reply, stored)

    def on_health(self, node: str, healthy: bool) -> None:
        """The owner's may differ from ours. It repeats bad news after each report, so that news can lapse."""
        self._owner_healthy_at = LONG_AGO if healthy else time.monotonic() + SILENCE_SECONDS

    def on_gone(self, node: str) -> None:
        """That node is not running the table, or not any longer."""
        if node == self._node:
            self._node, self._in_step = "", False
            self._seek()

    # Keeping in touch.

    def rests(self, now: float) -> bool:
        """While all is healthy, whether a tick can be skipped. With the actor here, it nearly always can."""
        audience = self.audience
        if self._requests or audience.arriving or audience.told_to_wait or not self._in_step:
            return False
        if self._node != self._context.node or now < self._owner_healthy_at:
            return False
        self._well_at = now
        return True

    def tick(self, now: float) -> None:
        is_remote = self._node != self._context.node
        if not self._node or (is_remote and now - self._heard_at > SILENCE_SECONDS):
            self._seek()
        if self._node and (is_remote or not self._in_step) and now - self._reported_at >= REPEAT_SECONDS:
            self._report()
        for key, request in tuple(self._requests.items()):
            if now - request.made_at > GIVE_UP_SECONDS:
                self._requests.pop(key).on_reply(None, False)
            elif now - request.sent_at >= REPEAT_SECONDS:
                self._send(key, request)
        self._mind_audience(now)

    def _mind_audience(self, now: float) -> None:
        audience = self.audience
        is_stuck = any(now - request.made_at > SILENCE_SECONDS for request in self._requests.values())
        if self._feed and self._is_current:
            audience.admit(self._feed)
            if self._is_healthy and not is_stuck:
                self._well_at = now
                if audience.told_to_wait:
                    audience.start_over(self._feed)
        if now - self._well_at > PATIENCE_SECONDS:
            audience.tell_to_wait()
        for viewer, came_at in tuple(audience.arriving.items()):
            if now - came_at > GIVE_UP_SECONDS:
                viewer.dismiss(CloseCode.RECONNECT)

    def _report(self) -> None:
        if not self._node:
            self._seek()
            return
        self._reported_at = time.monotonic()
        # The owner knows its own health sooner than a report could tell it.
        healthy = self._node == self._context.node or self._context.health.healthy
        report = self.audience.report(self._feed, healthy)
        self._context.relay.send(self._node, "watch", self.code, not self._in_step, *report)

    def _send(self, key: str, request: _Request) -> None:
        if not self._node:
            self._seek()
            return
        request.sent_at = time.monotonic()
        command = request.command
        sent = command if self._node == self._context.node else command.as_sent()
        self._context.relay.send(self._node, "ask", self.code, key, request.guest, sent)

    def _seek(self) -> None:
        if not self._seeking and not self.is_empty and time.monotonic() - self._sought_at >= SEEK_SECONDS:
            self._seeking = True
            self._find_owner(self.code).add_done_callback(self._found)

    def _found(self, search: "asyncio.Task[str | None]") -> None:
        self._seeking, self._sought_at = False, time.monotonic()
        if search.cancelled() or self.is_empty:
            return
        node = search.result()
        if node is None:
            self._turn_everyone_away()
        elif node and node != self._node:
            self._node, self._in_step, self._heard_at = node, False, time.monotonic()
            self._owner_healthy_at = LONG_AGO
            self._report()
            for key, request in tuple(self._requests.items()):
                self._send(key, request)

    def _turn_everyone_away(self) -> None:
        self._node = ""
        for key in tuple(self._requests):
            self.on_reply("", key, error_frame(no_such_table()), False)
        for viewer in self.audience.everyone():
            viewer.dismiss(CloseCode.NO_SUCH_TABLE, no_such_table())
