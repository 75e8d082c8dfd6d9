"""The floor: one `send` for each frame to each socket, and next to nothing else."""

import base64
import hashlib
import json
import selectors
import socket
import struct
import sys
import time
from collections import defaultdict, deque

from benchmarks.peers.script import Cue, events, read_script

_WEBSOCKET_GUID = b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
_ACCEPTED = (
    b"HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Accept: %s\r\n\r\n"
)


class Floor:
    def __init__(self, port: int) -> None:
        self._listener = socket.create_server(("127.0.0.1", port), backlog=4096)
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._listener, selectors.EVENT_READ, self._accept)
        self._selector.register(sys.stdin, selectors.EVENT_READ, self._begin_script)
        self._tables: defaultdict[str, list[socket.socket]] = defaultdict(list)
        self._cues: deque[Cue] = deque()
        self._began = 0.0

    def run(self) -> None:
        while True:
            wait = self._began + self._cues[0][0] - time.monotonic() if self._cues else None
            for key, _ in self._selector.select(wait):
                key.data()
            while self._cues and self._began + self._cues[0][0] <= time.monotonic():
                self._broadcast(*self._cues.popleft()[1:])

    def _begin_script(self) -> None:
        self._began = time.monotonic()
        self._cues = deque(read_script())

    def _accept(self) -> None:
        viewer, _ = self._listener.accept()
        viewer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        words = viewer.recv(4096).split()
        if not words:  # only a check that the port is open
            viewer.close()
            return
        key = words[words.index(b"Sec-WebSocket-Key:") + 1]
        viewer.sendall(_ACCEPTED % base64.b64encode(hashlib.sha1(key + _WEBSOCKET_GUID).digest()))
        table = words[1].decode().removeprefix("/")
        self._tables[table].append(viewer)
        self._selector.register(viewer, selectors.EVENT_READ, lambda: self._echo(viewer, table))

    def _echo(self, viewer: socket.socket, table: str) -> None:
        # A move is a short frame under a mask of zeros.
        if head := viewer.recv(6, socket.MSG_WAITALL):
            self._broadcast(table, json.loads(viewer.recv(head[1] & 127, socket.MSG_WAITALL)), is_echo=True)
        else:
            self._selector.unregister(viewer)
            self._tables[table].remove(viewer)

    def _broadcast(self, table: str, sizes: list[int], is_echo: bool = False) -> None:
        for text in events(table, sizes, is_echo):
            size = len(text)
            head = struct.pack("!BB", 0x81, size) if size < 126 else struct.pack("!BBH", 0x81, 126, size)
            frame = head + text.encode()
            for viewer in self._tables[table]:
                viewer.send(frame)


if __name__ == "__main__":
    Floor(int(sys.argv[1])).run()
