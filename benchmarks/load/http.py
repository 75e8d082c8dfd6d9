"""A POST, cheap enough to make by the thousand beside the load."""

import asyncio
import json
from contextlib import closing
from typing import Any

from benchmarks.processes import LOOPBACK, RunError


def bearer(token: str) -> str:
    return f"Authorization: Bearer {token}\r\n" if token else ""


async def post(port: int, path: str, body: dict[str, Any], token: str = "") -> Any:
    text = json.dumps(body)
    reader, writer = await asyncio.open_connection(LOOPBACK, port)
    with closing(writer):
        # HTTP/1.0, so that the reply is unchunked and ends with the connection.
        writer.write(
            f"POST {path} HTTP/1.0\r\nHost: {LOOPBACK}:{port}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(text)}\r\n{bearer(token)}\r\n{text}".encode()
        )
        head, _, reply = (await reader.read()).partition(b"\r\n\r\n")
    if not head.partition(b" ")[2].startswith(b"2"):
        raise RunError(f"POST {path} failed: {head[:40]!r} {reply[:200]!r}")
    return json.loads(reply)
