"""As much of each Node peer's protocol as it takes to join a room and move."""

from benchmarks.load.http import post
from benchmarks.load.viewer import BINARY, Viewer


class SocketIoViewer(Viewer):
    AFTER_SEQ = len("}]")

    async def request(self) -> tuple[str, str]:
        return f"/socket.io/?EIO=4&transport=websocket&table={self.table.code}", ""

    def on_upgrade(self) -> None:
        pass

    def on_other(self, payload: bytes) -> None:
        if payload == b"2":  # ping
            self.send(b"3")
        elif payload.startswith(b"0"):  # open
            self.send(b"40")
        elif payload.startswith(b"40"):  # connected
            self._joined.set()
        else:
            super().on_other(payload)

    def move(self, text: str) -> None:
        self.send(f'42["move",{text}]'.encode())


class ColyseusViewer(Viewer):
    JOIN_ROOM, ROOM_DATA = b"\x0a", b"\x0d"

    async def request(self) -> tuple[str, str]:
        seat = await post(self.port, "/matchmake/joinOrCreate/table", {"table": self.table.code})
        return f"/{seat['processId']}/{seat['roomId']}?sessionId={seat['sessionId']}", ""

    def on_upgrade(self) -> None:
        pass

    def on_other(self, payload: bytes) -> None:
        if payload.startswith(self.JOIN_ROOM):
            self.send(self.JOIN_ROOM, BINARY)
            self._joined.set()
        else:
            super().on_other(payload)

    def move(self, text: str) -> None:
        # Two MessagePack strings: the message's type, and the message.
        self.send(self.ROOM_DATA + b"\xa4move\xd9" + bytes([len(text)]) + text.encode(), BINARY)


DIALECTS: dict[str, type[Viewer]] = {
    "socketio": SocketIoViewer,
    "colyseus": ColyseusViewer,
    "floor": Viewer,
    "textbook": Viewer,
}
