"""One process's way in to the database from the event loop."""

import asyncio

from django.db import connection

from tables.models import Guest, Member, Round
from tables.store import ownership
from tables.store.ownership import StoredTable
from tables.store.threads import DatabaseThread
from tables.store.write import Write
from tables.store.writer import Writer


class Store:
    def __init__(self) -> None:
        self.reads = DatabaseThread("reads")
        self.admission = DatabaseThread("admission")  # so that a crowd delays no actor's read
        self.leases = DatabaseThread("leases")  # its own, so that no backlog can make a lease lapse
        self._writes = DatabaseThread("writes")
        # SQLite takes one writer at a time anyway. On PostgreSQL a claim may wait out a frozen owner's lock.
        self._claims = self._writes if connection.vendor == "sqlite" else DatabaseThread("claims")
        self._claim_turns = asyncio.Semaphore(2)  # a rush of claims must leave room for running tables
        self._writer = Writer(self._writes)

    @property
    def is_stalled(self) -> bool:
        """A database that is away or locked takes many seconds to fail, if it ever does."""
        return any(thread.is_stalled for thread in (self.reads, self.leases, self._writes))

    async def save(self, write: Write) -> None:
        await self._writer.save(write)

    async def claim(self, code: str, node: str) -> StoredTable | str | None:
        async with self._claim_turns:
            return await self._claims.run_with_retry(ownership.claim, code, node)

    async def guest_at(self, table: int, guest: str) -> tuple[Guest | None, Member | None]:
        def read() -> tuple[Guest | None, Member | None]:
            member = Member.objects.select_related("guest").filter(table_id=table, guest_id=guest).first()
            return (member.guest, member) if member else (Guest.objects.filter(id=guest).first(), None)

        return await self.reads.run_with_retry(read)

    async def round(self, table: int, number: int) -> Round | None:
        return await self.reads.run_with_retry(Round.objects.filter(table_id=table, number=number).first)

    async def close(self) -> None:
        for thread in {self.reads, self.admission, self.leases, self._writes, self._claims}:
            await thread.close()
