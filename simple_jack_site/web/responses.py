"""Answers a request at the ASGI level, without Django."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from engine.phrases import RefusalError
from tables.web.errors import problem_response
from tables.web.scope import header

Send = Callable[[Mapping[str, Any]], Awaitable[None]]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]


async def respond(send: Send, status: int, body: bytes, headers: dict[str, str]) -> None:
    fields = [
        (name.encode(), value.encode())
        for name, value in (headers | {"content-length": str(len(body))}).items()
    ]
    await send({"type": "http.response.start", "status": status, "headers": fields})
    await send({"type": "http.response.body", "body": body})


async def refuse(scope: Mapping[str, Any], send: Send, refusal: RefusalError) -> None:
    problem = problem_response(refusal)
    headers = {name.lower(): value for name, value in problem.items()}
    if "text/html" in header(scope, b"accept"):  # a person is looking at it
        body, headers["content-type"] = f"{refusal}\n".encode(), "text/plain; charset=utf-8"
    else:
        body = problem.content
    await respond(send, problem.status_code, body, headers)
