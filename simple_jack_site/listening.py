"""The listening socket, and the addresses at which it can be reached."""

import errno
import io
import ipaddress
import socket

import click
import segno

BACKLOG = 4096  # room for a crowd that reconnects at once
_EVERYWHERE = ("0.0.0.0", "::")


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=BACKLOG)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            problem = f"Port {port} is in use. Stop what is on it, or add --port {port % 65535 + 1}."
        else:
            problem = f"Cannot listen on {host} port {port}: {error.strerror}."
        raise click.ClickException(problem) from None


def _origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def own_origin(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    return _origin("localhost" if host in (*_EVERYWHERE, "127.0.0.1") else host, port)


def lan_origin(listener: socket.socket) -> str:
    """Where other devices find us. Empty if they cannot."""
    host, port, *_ = listener.getsockname()
    if host in _EVERYWHERE:
        host = _outward_address()
    return _origin(host, port) if host and not ipaddress.ip_address(host).is_loopback else ""


def _outward_address() -> str:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            # This sends nothing. It only asks which interface the default route uses.
            probe.connect(("192.0.2.1", 9))
            return str(probe.getsockname()[0])
        except OSError:
            return ""


def qr_code(address: str) -> str:
    drawing = io.StringIO()
    segno.make(address, micro=False).terminal(drawing, compact=True, border=2)
    return drawing.getvalue().rstrip("\n")
