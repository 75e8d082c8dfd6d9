"""One task a table, and the only thing that changes it. It takes commands in turn, between timers."""

import asyncio

from engine.phrases import RefusalError
from tables.live.actor.mailbox import Envelope, Mailbox
from tables.live.actor.timers import Timers
from tables.live.clock import NEVER
from tables.live.cluster.health import Health
from tables.live.cluster.messages import Watch
from tables.live.commands.dispatch import dispatch
from tables.live.commands.player import said
from tables.live.state import rounds
from tables.live.state.presence import Report
from tables.live.state.table import LiveTable
from tables.models import ChatLine
from tables.protocol.commands import Contribute, Move, Sit, Start
from tables.protocol.frames import Ack, Reply
from tables.protocol.reading import error_frame

RECEIPTS_KEPT = 24
REPLIES_KEPT = 64
LINGER_SECONDS = 20.0  # an empty table stays awake this long, for someone who is reloading


class Actor:
    """It never mends itself. After any failure it ends, and a new one starts from the store."""

    def __init__(self, table: LiveTable, health: Health) -> None:
        self.table = table
        self._mailbox = Mailbox()
        self._timers = Timers(table, health, self._mailbox)
        self._replies: dict[str, Reply] = {}
        self._has_news = False
        self._loop = asyncio.get_running_loop()
        self._wakeup: asyncio.Future[None] | None = None

    def post(self, key: str, envelope: Envelope) -> None:
        self._mailbox.post(key, envelope)
        self._wake()

    def hear_from(self, node: str, watch: Watch) -> None:
        table = self.table
        if table.presence.report(node, Report(watch.sockets, watch.guests, watch.healthy), table.clock.now()):
            self.nudge()
        table.publisher.hear_from(node, watch)

    def nudge(self) -> None:
        self._has_news = True
        self._wake()

    async def run(self, chat: list[ChatLine], keeps_failing: bool) -> None:
        """Returns once `table.fate` is set."""
        table = self.table
        for line in chat:
            table.announce(said(line))
        table.seating.fill(table.write)
        rounds.resume(table, keeps_failing)
        await table.commit()
        due = await self._timers.run_due()
        table.publisher.open()
        while not table.fate:
            if not self._mailbox and not self._has_news:
                await self._wait(due)
            if self._has_news:
                self._has_news = False
                table.is_stale = True
                await table.commit()
            if self._mailbox:
                await self._answer(*self._mailbox.take())
            if not table.fate:
                due = await self._timers.run_due()
            table.publisher.flush()

    async def _answer(self, key: str, envelope: Envelope) -> None:
        table = self.table
        stored = False
        reply = self._replies.get(key) or table.row.receipts.get(key)
        if reply is None:
            if envelope.guest:
                table.presence.is_back(envelope.guest)
                table.is_stale |= envelope.guest not in table.presence.connected  # their absence starts again
            reply = await self._obey(key, envelope)
            stored = await table.commit()
            self._replies[key] = reply
            if len(self._replies) > REPLIES_KEPT:
                del self._replies[next(iter(self._replies))]
        table.publisher.reply(envelope.node, key, reply, stored)

    async def _obey(self, key: str, envelope: Envelope) -> Reply:
        table, command = self.table, envelope.command
        try:
            await dispatch(table, envelope.guest, command)
        except RefusalError as refusal:
            return error_frame(refusal)
        ack: Ack = {"type": "ack"}
        if isinstance(command, Sit) and (member := table.seating.seated(envelope.guest)) and member.seat:
            ack["seat"] = member.seat
        names_itself = isinstance(command, Move | Contribute) or (
            isinstance(command, Start) and command.round
        )
        if table.write and not names_itself:
            # If we die before the reply gets out, the next owner must know that this was done.
            # PostgreSQL does not keep a JSON object's order, but keys begin with the time.
            kept = sorted(table.row.receipts.items())[1 - RECEIPTS_KEPT :]
            table.change(receipts={**dict(kept), key: ack})
        return ack

    async def _wait(self, due: float) -> None:
        table = self.table
        if not table.presence.sockets and not table.has_work:
            bedtime = table.presence.empty_since + LINGER_SECONDS
            if table.clock.now() >= bedtime:
                table.fate = "sleep"
                return
            due = min(due, bedtime)
        self._wakeup = self._loop.create_future()
        cancel = table.clock.call_at(due, self._wake) if due < NEVER else None
        try:
            await self._wakeup
        finally:
            if cancel:
                cancel()

    def _wake(self) -> None:
        if self._wakeup and not self._wakeup.done():
            self._wakeup.set_result(None)
