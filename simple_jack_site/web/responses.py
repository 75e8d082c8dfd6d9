"""Answers a request at the ASGI level, without Django."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

Send = Callable[[Mapping[str, Any]], Awaitable[None]]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]


async def respond(send: Send, status: int, body: bytes, headers: dict[str, str]) -> None:
    fields = [
        (name.encode(), value.encode())
        for name, value in (headers | {"content-length": str(len(body))}).items()
    ]
    await send({"type": "http.response.start", "status": status, "headers": fields})
    await send({"type": "http.response.body", "body": body})
