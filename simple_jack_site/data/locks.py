"""Locks in the data folder. The system drops them when a process dies, however it dies."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from django.core.files import locks

PRIVATE = 0o600  # for the secret key, and for whatever holds the decks of live rounds


def open_lock(home: Path, name: str) -> IO[str]:
    folder = home / "locks"
    folder.mkdir(exist_ok=True)
    return (folder / name).open("a+")


@contextlib.contextmanager
def alone(home: Path, name: str) -> Iterator[None]:
    """Waits for its turn."""
    with open_lock(home, name) as file:
        locks.lock(file, locks.LOCK_EX)
        yield
