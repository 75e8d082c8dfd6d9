"""An HTTP client that sends exactly the bytes that it is given, and reads only when it is told to."""

import http.client
import socket


def get(path, *headers, method="GET"):
    return b"\r\n".join([f"{method} {path} HTTP/1.1".encode(), b"Host: localhost", *headers, b"", b""])


def post(*headers):
    return get("/api/guests", b"Content-Type: application/json", *headers, method="POST")


class BareHttp:
    def __init__(self, server, data=b"", source="127.0.0.1"):
        self.socket = socket.socket()
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)  # so that writes soon back up
        self.socket.settimeout(30)
        self.socket.bind((source, 0))
        self.socket.connect(("127.0.0.1", server.port))
        self.socket.sendall(data)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()

    def response(self):
        response = http.client.HTTPResponse(self.socket)
        response.begin()
        return response

    def answer(self):
        with self.response() as response:
            return response.status, response.read().decode()

    def rest(self):
        """All that comes until the server closes."""
        with self.socket.makefile("rb") as incoming:
            return incoming.read()
