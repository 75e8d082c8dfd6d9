"""Daphne's HTTP request, with a bound on its body."""

from daphne.http_protocol import WebRequest

from simple_jack_site.server.daphne.loop import loop
from tables.protocol.refusals import too_large
from tables.web.errors import problem_response


class Request(WebRequest):  # type: ignore[misc]
    """Twisted would store a body of any size before the app had a say."""

    _received = 0
    _refused = False

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)
        self._refuse_if_over(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        self._refuse_if_over(self._received)
        if not self._refused:
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: bytes) -> None:
        if not self._refused:
            super().requestReceived(*request_line)
        if self.transport is None and self.getHeader(b"upgrade"):
            self.channel.requests.clear()  # it is a websocket now, and this would be left in a cycle

    def _refuse_if_over(self, size: int) -> None:
        most = self.server.node.limits.body_bytes
        if size <= most or self._refused:
            return
        self._refused = True
        body = problem_response(too_large(most)).content
        head = b"HTTP/1.1 413 Content Too Large\r\nContent-Type: application/json\r\nConnection: close\r\n"
        transport = self.channel.transport
        transport.write(b"%sContent-Length: %d\r\n\r\n%s" % (head, len(body), body))
        # Not at once: a client that is still sending would get a reset, and never read why.
        loop.call_later(2, transport.loseConnection)
