"""Undoes what a proxy did to a request: its path, its scheme and its address. Reads whom it has logged in."""

import ipaddress
from typing import Any

from django.conf import settings

from tables.lib.logs import warn_once

ESCAPED_NEXT_LINE = b"%85"  # see server/daphne/headers.py


def as_the_client_sent_it(scope: dict[str, Any]) -> dict[str, Any]:
    prefix, path = settings.SUB_PATH, scope["path"]
    # A proxy may or may not have taken the sub-path off.
    path = prefix + (path.removeprefix(prefix) or "/" if f"{path}/".startswith(f"{prefix}/") else path)
    mended = scope | {"root_path": prefix, "path": path}
    if settings.PUBLIC_ORIGIN.startswith("https:") and scope["type"] == "http":
        mended["scheme"] = "https"
    forwarded_for = [value for name, value in scope["headers"] if name == b"x-forwarded-for"]
    if forwarded_for and scope.get("client"):
        mended["client"] = (client_behind_proxies(scope["client"][0], forwarded_for), 0)
    if settings.LOGIN_HEADER:
        mended["login"] = _login_in(scope)
    return mended


def _is_trusted(address: ipaddress.IPv4Address | ipaddress.IPv6Address) -> bool:
    return any(address in network for network in settings.TRUSTED_PROXIES)


def _login_in(scope: dict[str, Any]) -> bytes:
    """It goes by who opened the connection, and never by what X-Forwarded-For says."""
    said: list[bytes] = [value for name, value in scope["headers"] if name == settings.LOGIN_HEADER]
    if not said or not scope.get("client"):
        return b""
    peer = ipaddress.ip_address(scope["client"][0])
    if not _is_trusted(peer):
        warn_once(
            "untrusted login",
            "%s sends the login header, which is ignored. If it is your proxy, add it to "
            "SIMPLE_JACK_TRUSTED_PROXIES.",
            str(peer),
        )
        return b""
    if len(said) > 1:  # one of them may be the visitor's own
        warn_once(
            "two logins", "Ignored a login header that came twice. The proxy must replace the visitor's."
        )
        return b""
    return said[0].strip().replace(ESCAPED_NEXT_LINE, b"\x85")


def client_behind_proxies(peer: str, forwarded_for: list[bytes]) -> str:
    """Each proxy adds its caller on the right. Anything left of the first stranger, that stranger wrote."""
    hops = b",".join(forwarded_for).decode("latin-1")
    client = ipaddress.ip_address(peer)
    for hop in reversed(hops.split(",")):
        if not _is_trusted(client):
            if hop and client.is_private:  # likelier the operator's proxy than a visitor's pretence
                warn_once(
                    "untrusted proxy",
                    "%s sends X-Forwarded-For, which is ignored, so all of its visitors share one address's "
                    "limits. If it is your proxy, add it to SIMPLE_JACK_TRUSTED_PROXIES.",
                    str(client),
                )
            break
        try:
            client = ipaddress.ip_address(hop.strip())
        except ValueError:
            break
    return str(client)
