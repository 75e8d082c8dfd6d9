"""Requests that are cheap enough to make by the thousand beside the load."""

import asyncio
import json
from contextlib import closing
from typing import Any

from benchmarks.processes import LOOPBACK, RunError


def bearer(token: str) -> str:
    return f"Authorization: Bearer {token}\r\n" if token else ""


async def _ask(port: int, method: str, path: str, token: str, text: str = "") -> bytes:
    reader, writer = await asyncio.open_connection(LOOPBACK, port)
    with closing(writer):
        # HTTP/1.0, so that the reply is unchunked and ends with the connection.
        writer.write(
            f"{method} {path} HTTP/1.0\r\nHost: {LOOPBACK}:{port}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(text)}\r\n{bearer(token)}\r\n{text}".encode()
        )
        head, _, reply = (await reader.read()).partition(b"\r\n\r\n")
    if not head.partition(b" ")[2].startswith(b"2"):
        raise RunError(f"{method} {path} failed: {head[:40]!r} {reply[:200]!r}")
    return reply


async def post(port: int, path: str, body: dict[str, Any], token: str = "") -> Any:
    return json.loads(await _ask(port, "POST", path, token, json.dumps(body)))


async def get(port: int, path: str, token: str = "") -> str:
    return (await _ask(port, "GET", path, token)).decode()
