"""File locks in the data folder. The system drops them when a process dies, however it dies."""

import contextlib
import itertools
import time
from collections.abc import Iterator
from typing import IO

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks
from django.db import connection

from tables.codes import new_key
from tables.store import ownership
from tables.store.lanes import OUTAGE

_held: list[IO[str]] = []  # for as long as the process lives


def _open_lock(name: str) -> IO[str]:
    folder = settings.HOME / "locks"
    folder.mkdir(exist_ok=True)
    file: IO[str] = (folder / name).open("a+")
    return file


@contextlib.contextmanager
def alone(name: str) -> Iterator[None]:
    with _open_lock(name) as file:
        locks.lock(file, locks.LOCK_EX)
        yield


def _try_to_hold(name: str, kind: int = locks.LOCK_EX) -> IO[str] | None:
    file = _open_lock(name)
    if not locks.lock(file, kind | locks.LOCK_NB):
        file.close()
        return None
    _held.append(file)
    return file


def _occupied() -> ImproperlyConfigured:
    return ImproperlyConfigured(
        "Another server is using this data. Two can share it only if both have REDIS_URL, "
        "since that is how they reach each other's tables."
    )


def move_in() -> str:
    """Makes sure that this process may serve from this data, and returns its house's id."""
    if not _try_to_hold("serving", locks.LOCK_SH if settings.REDIS_URL else locks.LOCK_EX):
        raise _occupied()
    house = new_key()
    slot = next(filter(None, (_try_to_hold(f"house-{number}") for number in itertools.count(1))))
    # Having its lock proves that the slot's last holder is dead, so its lease need not be waited out.
    # If this fails, it is: that is slower, and as safe.
    with contextlib.suppress(OSError, *OUTAGE):
        slot.seek(0)
        if dead := slot.read():
            ownership.end_lease(dead)
        slot.truncate(0)
        slot.write(house)
        slot.flush()
    if not settings.REDIS_URL and connection.vendor != "sqlite":
        _wait_to_be_alone()
    connection.close()
    return house


def _wait_to_be_alone() -> None:
    """A server with another data folder may be on the same PostgreSQL. If it is dead, its lease runs out."""
    give_up_at = time.monotonic() + ownership.LEASE_SECONDS + 1
    while ownership.live_leases().exists():
        if time.monotonic() > give_up_at:
            raise _occupied()
        time.sleep(0.2)
