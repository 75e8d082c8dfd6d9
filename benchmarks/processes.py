"""The processes of one run, and what they use between them."""

import contextlib
import os
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

import psutil

ROOT = Path(__file__).parent.parent
LOOPBACK = "127.0.0.1"
START_SECONDS = 60


class RunError(Exception):
    """The run's figures cannot be trusted."""


def free_port() -> int:
    """It is left in TIME_WAIT, so that the system gives it to nobody else while our server starts."""
    with socket.create_server((LOOPBACK, 0)) as probe, socket.create_connection(probe.getsockname()):
        probe.accept()[0].close()
        return int(probe.getsockname()[1])


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


def find(program: str) -> str:
    off_path = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{program}"))  # where Debian keeps them
    found = str(off_path[-1]) if off_path else shutil.which(program)
    if not found:
        raise RunError(f"{program} is not installed")
    return found


def clean_environment() -> dict[str, str]:
    """Without the settings that would point a server at someone's real data."""
    settings = ("SIMPLE_JACK_", "DJANGO_", "REDIS_URL", "DATABASE_URL")
    return {name: value for name, value in os.environ.items() if not name.startswith(settings)}


class Processes:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.ports: list[int] = []
        self.servers: list[subprocess.Popen[bytes]] = []  # those that hold the websockets
        self._started: list[subprocess.Popen[bytes]] = []
        self._stop_signals: dict[int, int] = {}
        self._log = folder / "log"

    def start(
        self,
        command: list[str],
        env: Mapping[str, str] | None = None,
        stop: int = signal.SIGKILL,
        **options: Any,
    ) -> subprocess.Popen[bytes]:
        options.setdefault("cwd", ROOT)
        options["env"] = clean_environment() | dict(env or {})
        with self._log.open("ab") as log:
            self._started.append(
                subprocess.Popen(command, stdin=subprocess.PIPE, stdout=log, stderr=log, **options)
            )
        self._stop_signals[self._started[-1].pid] = stop
        return self._started[-1]

    def serve(self, command: list[str], port: int, env: Mapping[str, str]) -> None:
        self.servers.append(self.start(command, env))
        self.ports.append(port)
        self.wait_until(lambda: is_listening(port))

    def wait_until(self, is_ready: Callable[[], bool]) -> None:
        deadline = time.monotonic() + START_SECONDS
        while not is_ready():
            if time.monotonic() > deadline or any(each.poll() is not None for each in self._started):
                raise RunError(f"a server did not start:\n{self._log.read_text()[-2000:]}")
            time.sleep(0.05)

    def _family(self) -> Iterator[psutil.Process]:
        for each in self._started:
            if each.poll() is not None:
                raise RunError(f"a server has exited:\n{self._log.read_text()[-2000:]}")
            parent = psutil.Process(each.pid)
            yield from (parent, *parent.children(recursive=True))

    def _sum(self, read: Callable[[psutil.Process], float]) -> float:
        total = 0.0
        for process in self._family():
            with contextlib.suppress(psutil.NoSuchProcess):
                total += read(process)
        return total

    def cpu_seconds(self) -> float:
        """User and system time, with that of children that have ended."""
        return self._sum(lambda process: sum(process.cpu_times()[:4]))

    def memory_bytes(self) -> float:
        """Proportional set size, so that PostgreSQL's shared buffers count once."""
        return self._sum(lambda process: process.memory_full_info().pss)

    def stop(self) -> None:
        for each in reversed(self._started):
            each.send_signal(self._stop_signals[each.pid])
            each.communicate()
