"""The addresses that people share."""

from collections.abc import Callable
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port


class Invitation(NamedTuple):
    url: str
    reachable: bool  # from another device


def table_path(code: str) -> str:
    return f"{settings.SUB_PATH}/t/{code}"


def tournament_path(code: str) -> str:
    return f"{settings.SUB_PATH}/n/{code}"


def shared_origin(request: HttpRequest) -> tuple[str, bool]:
    """Where others are to find this server, and whether another device can."""
    origin = settings.PUBLIC_ORIGIN or f"{request.scheme}://{request.get_host()}"
    host, _ = split_domain_port(origin.partition("://")[2])
    is_local = host in (*settings.LOOPBACK_HOSTS, "[::1]", "[::]", "0.0.0.0") or host.startswith("127.")
    if is_local and settings.LAN_ORIGIN:
        origin, is_local = settings.LAN_ORIGIN, False
    return origin, not is_local


def invitation(request: HttpRequest, code: str, path_of: Callable[[str], str] = table_path) -> Invitation:
    origin, reachable = shared_origin(request)
    return Invitation(origin + path_of(code), reachable)
