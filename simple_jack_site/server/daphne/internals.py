"""What each part of this package needs of Daphne, Twisted and autobahn, beyond what they promise to keep.

A part whose needs are not met is left out, and the library's own way takes its place.
"""

import functools
import logging
from dataclasses import dataclass
from importlib.metadata import version

from daphne.http_protocol import WebRequest
from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet import tcp
from twisted.internet.asyncioreactor import AsyncioSelectorReactor
from twisted.web.http import HTTPChannel

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Part:
    loss: str  # what the operator goes without
    needs: dict[type, str]  # names that each class must still define or use

    def is_usable(self) -> bool:
        missing = [
            f"{owner.__name__}.{name}"
            for owner, names in self.needs.items()
            for name in names.split()
            if name not in _names_in(owner)
        ]
        if missing:
            versions = ", ".join(f"{name} {version(name)}" for name in ("daphne", "autobahn", "twisted"))
            logger.warning(
                "The installed libraries (%s) lack %s, so %s. Upgrade Simple Jack, or go back to older ones.",
                versions,
                ", ".join(missing),
                self.loss,
            )
        return not missing


@functools.cache
def _names_in(owner: type) -> set[str]:
    """An instance's attributes, and the keys of its dicts, show only in the code that sets them."""
    names = set(dir(owner))
    for each in owner.__mro__:
        for member in vars(each).values():
            if code := getattr(getattr(member, "__wrapped__", member), "__code__", None):
                names.update(code.co_names, (text for text in code.co_consts if isinstance(text, str)))
    return names


APPLICATIONS = Part(
    "Daphne serves in its own way: slower, and without the limits on connections",
    {
        Server: "connections application_instance create_application handle_reply timeout_checker "
        "application_checker application_close_timeout disconnected "
        "kill_all_applications http_factory ws_factory",
        WebRequest: "application_queue put_nowait check_timeouts handle_exception",
        WebSocketProtocol: "application_queue put_nowait check_timeouts handle_exception",
    },
)
HTTP = Part(
    "HTTP connections have no limits, and a download is held in memory",
    {
        HTTPChannel: "requests requestFactory timeOut lineReceived lineLengthExceeded allHeadersReceived "
        "allContentReceived requestDone pauseProducing resumeProducing loseConnection",
        WebRequest: "server channel transport content finished gotLength handleContentChunk process "
        "send_disconnect handle_exception",
        tcp.Server: "bufferSize",
    },
)
WEBSOCKETS = Part(
    "websockets cost more, and their frames and unsent bytes have no limits",
    {
        WebSocketProtocol: "server server_class state sendData dropConnection onMessageBegin "
        "onMessageFrameBegin onMessageFrameData onMessageFrameEnd onMessageEnd onPing onPong duration",
        Server: "ping_interval ping_timeout websocket_timeout",
    },
)
SHARED_OPTIONS = Part("a websocket is slower to open", {WebSocketProtocol: "CONFIG_ATTRS"})
ACCEPTS = Part("a crowd that connects at once holds up the tables", {tcp.Port: "doRead numberAccepts"})
HANG_UPS = Part(
    "a crowd that leaves at once holds up the tables",
    {AsyncioSelectorReactor: "_disconnectSelectable", tcp.Server: "disconnected"},
)
