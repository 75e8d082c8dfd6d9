"""The outermost ASGI app: undoes what a proxy did, and hands each connection its house."""

import ipaddress
from typing import Any

from channels.routing import URLRouter
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler

from simple_jack_site.http import Receive, Send, respond
from simple_jack_site.static_files import serve_static
from tables.api.problems import problem_response, too_large
from tables.asgi_scope import header
from tables.live.house import House
from tables.routing import websocket_urlpatterns


class FrontDoor:
    def __init__(self, house: House) -> None:
        self.house = house
        self.editing = False  # runserver sets it
        self._pages: Any = ASGIHandler()
        self._sockets = URLRouter(websocket_urlpatterns)

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
            return
        await self.house.open()
        scope = _as_the_client_sent_it(scope) | {"house": self.house}
        length = header(scope, b"content-length")
        if scope["type"] == "websocket":
            await self._sockets(scope, receive, send)
        elif length.isdecimal() and int(length) > self.house.limits.body_bytes:
            problem = problem_response(too_large(self.house.limits.body_bytes))
            await respond(send, problem.status_code, problem.content, {"content-type": "application/json"})
        elif scope["path"].startswith(settings.STATIC_URL):
            await serve_static(scope, send, editing=self.editing)
        else:
            await self._pages(scope, receive, send)

    async def _live(self, receive: Receive, send: Send) -> None:
        """For servers that have lifespan events. Daphne has none: see daphne_server/."""
        for stage, step in (("startup", self.house.open), ("shutdown", self.house.close)):
            await receive()
            await step()
            await send({"type": f"lifespan.{stage}.complete"})


def _as_the_client_sent_it(scope: dict[str, Any]) -> dict[str, Any]:
    prefix, path = settings.SUB_PATH, scope["path"]
    # A proxy may or may not have taken the sub-path off.
    path = prefix + (path.removeprefix(prefix) or "/" if f"{path}/".startswith(f"{prefix}/") else path)
    mended = scope | {"root_path": prefix, "path": path}
    if settings.PUBLIC_ORIGIN.startswith("https:") and scope["type"] == "http":
        mended["scheme"] = "https"
    if settings.TRUSTED_PROXIES and scope.get("client"):
        mended["client"] = (_client_behind_proxies(scope), 0)
    return mended


def _client_behind_proxies(scope: dict[str, Any]) -> str:
    """Each proxy adds its caller on the right. Anything left of the first stranger, that stranger wrote."""
    hops = b",".join(value for name, value in scope["headers"] if name == b"x-forwarded-for").decode(
        "latin-1"
    )
    client = ipaddress.ip_address(scope["client"][0])
    for hop in reversed(hops.split(",")):
        if not any(client in network for network in settings.TRUSTED_PROXIES):
            break
        try:
            client = ipaddress.ip_address(hop.strip())
        except ValueError:
            break
    return str(client)
