"""Undoes what a proxy did to a request: its path, its scheme and its address."""

import ipaddress
from typing import Any

from django.conf import settings

from tables.lib.logs import warn_once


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
    return mended


def client_behind_proxies(peer: str, forwarded_for: list[bytes]) -> str:
    """Each proxy adds its caller on the right. Anything left of the first stranger, that stranger wrote."""
    hops = b",".join(forwarded_for).decode("latin-1")
    client = ipaddress.ip_address(peer)
    for hop in reversed(hops.split(",")):
        if not any(client in network for network in settings.TRUSTED_PROXIES):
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
