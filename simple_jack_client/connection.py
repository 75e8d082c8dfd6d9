"""A socket that mends itself: it reconnects, sends unanswered commands again, and never skips an event."""

import json
import random
import secrets
import time
from contextlib import ExitStack, suppress
from typing import Any

from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import ClientConnection, connect

from simple_jack_client.address import Address, signed
from simple_jack_client.errors import TableError

Frame = dict[str, Any]

FINAL_CLOSE_CODES = (4401, 4403, 4404, 4413)  # the last, because sending it again would only repeat it
TOO_MANY = 4429
FIRST_WAIT_SECONDS = 0.1
LONGEST_WAIT_SECONDS = 5.0
GIVE_UP_SECONDS = 300.0


class Connection:
    """Besides the server's frames, it gives {"type": "offline"} when the socket is lost.

    An `ack` or an `error` comes with the `command` that it answers.
    """

    def __init__(self, address: Address, token: str | None, *, is_expected: bool = False) -> None:
        """If the server itself sent us here, then even a first failure is worth trying again."""
        self._address = address
        self._headers = signed(token)
        self._socket: ClientConnection | None = None
        self._open = ExitStack()
        self._unanswered: dict[str, Frame] = {}
        self._seq: int | None = None  # none while a snapshot is awaited
        self._refusal = TableError("closed", "The server closed the connection.")
        self._ever_connected = self._was_let_in = is_expected
        self._lost_at: float | None = None
        self._wait = FIRST_WAIT_SECONDS
        self._retry_at = 0.0

    def send(self, kind: str, **fields: object) -> None:
        key = secrets.token_hex(8)
        self._unanswered[key] = {"type": kind, "id": key, **fields}
        self._write(self._unanswered[key])

    def receive(self, timeout: float) -> Frame | None:
        """The next frame, or None if there is none yet. Raises TableError when trying again cannot help."""
        if self._socket is None:
            self._connect(timeout)
            return None
        try:
            frame = json.loads(self._socket.recv(timeout))
        except TimeoutError:
            return None
        except ConnectionClosed as closed:
            self.close()
            code = closed.rcvd.code if closed.rcvd else None
            # Someone who was never let in should hear why, and not be kept waiting.
            if code in FINAL_CLOSE_CODES or (code == TOO_MANY and not self._was_let_in):
                raise self._refusal from None
            return self._lost()
        except ValueError:
            frame = None
        if not isinstance(frame, dict) or "type" not in frame:
            raise TableError("bad_frame", f"{self._address.site} does not speak the table protocol.")
        return self._accept(frame)

    def sync(self) -> None:
        self._write({"type": "sync"})

    def ping(self) -> None:
        self._write({"type": "ping"})

    def close(self) -> None:
        self._open.close()
        self._socket = None

    def _write(self, command: Frame) -> None:
        if self._socket:
            with suppress(ConnectionClosed):  # `receive` finds that out too, and reconnects
                self._socket.send(json.dumps(command))

    def _connect(self, timeout: float) -> None:
        early = self._retry_at - time.monotonic()
        if early > 0:
            time.sleep(min(early, timeout))
            return
        try:
            self._socket = self._open.enter_context(
                connect(self._address.socket, additional_headers=self._headers, close_timeout=1)
            )
        except (OSError, WebSocketException, ValueError) as error:
            if not self._ever_connected:
                raise TableError("unreachable", f"Cannot reach {self._address.site}: {error}") from None
            self._lost()
            return
        self._ever_connected = True
        for command in self._unanswered.values():
            self._write(command)

    def _lost(self) -> Frame | None:
        now, news = time.monotonic(), self._lost_at is None
        if self._lost_at is None:
            self._lost_at = now
        elif now - self._lost_at > GIVE_UP_SECONDS:
            raise TableError("unreachable", f"{self._address.site} has been out of reach for too long.")
        # Spread out, so that a restarted server does not get everyone at once.
        self._retry_at = now + self._wait * random.SystemRandom().uniform(0.5, 1)
        self._wait = min(self._wait * 2, LONGEST_WAIT_SECONDS)
        self._seq = None
        return {"type": "offline"} if news else None

    def _accept(self, frame: Frame) -> Frame | None:
        if frame["type"] in ("snapshot", "tournament"):
            self._seq, self._lost_at, self._wait = frame.get("seq"), None, FIRST_WAIT_SECONDS
            self._was_let_in = True
        elif frame["type"] in ("ack", "error"):
            frame["command"] = self._unanswered.pop(frame.get("id") or "", None)
            if frame["type"] == "error":
                self._refusal = TableError(frame["code"], frame["message"])
        elif "seq" in frame:
            if self._seq is None or frame["seq"] <= self._seq:
                return None
            if frame["seq"] > self._seq + 1:
                self._seq = None
                self.sync()
                return None
            self._seq += 1
        return frame
