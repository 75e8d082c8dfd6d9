"""Bytes from a URL, a file or standard input, with a limit on size and time."""

import queue
import re
import sys
import threading
from pathlib import Path

import click

from simple_jack_site.cli.terminal.text import harmless

DOWNLOAD_SECONDS = 15.0
MAX_BYTES = 1_000_000
MAX_REDIRECTS = 10


class SourceError(click.ClickException):
    def __init__(self, source: str, cause: str) -> None:
        # An address can hold a password.
        shown = "standard input" if source == "-" else re.sub("(?<=//)[^/@]*@", "", source)
        super().__init__(harmless(f"Cannot read {shown[:200]}: {cause[:200]}."))


def read_source(source: str) -> bytes:
    data = _download(source) if re.match("(?i)https?://", source) else _read_file(source)
    if len(data) > MAX_BYTES:
        raise SourceError(source, "it is over 1 MB")
    return data


def _read_file(source: str) -> bytes:
    try:
        if source == "-":
            return sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
        with Path(source).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        like_url = re.match(r"\w+://|localhost\b|www\.|[\w.-]+:\d", source)
        hint = ", and an address starts with http:// or https://" if like_url else ""
        raise SourceError(source, f"there is no such file{hint}") from None
    except OSError as error:
        raise SourceError(source, (error.strerror or str(error)).lower()) from None


def _download(url: str) -> bytes:
    # httpx times each read, so a server that drips could hold it for ever. A thread can be left behind.
    outcome = queue.SimpleQueue[bytes | Exception]()

    def work() -> None:
        try:
            outcome.put(_get(url))
        except Exception as error:
            outcome.put(error)

    threading.Thread(target=work, daemon=True).start()
    try:
        result = outcome.get(timeout=DOWNLOAD_SECONDS)
    except queue.Empty:
        raise SourceError(url, f"timed out after {DOWNLOAD_SECONDS:g} seconds") from None
    if isinstance(result, SourceError):
        raise result
    if isinstance(result, Exception):
        raise SourceError(url, str(result).rstrip(".") or type(result).__name__)
    return result


def _get(url: str) -> bytes:
    import httpx  # takes longer to import than a Duel takes to play

    with httpx.Client(timeout=DOWNLOAD_SECONDS * 2, headers={"Accept-Encoding": "identity"}) as client:
        request = client.build_request("GET", url)
        # Followed here, since httpx would read each redirect's body, however long.
        for _ in range(MAX_REDIRECTS + 1):
            response = client.send(request, stream=True)
            if response.next_request is None:
                break
            response.close()
            request = response.next_request
        else:
            raise SourceError(url, f"over {MAX_REDIRECTS} redirects")
        if not response.is_success:
            raise SourceError(
                url, f"the server answered {response.status_code} {response.reason_phrase}".strip()
            )
        body = bytearray()
        for chunk in response.iter_bytes():
            body += chunk
            if len(body) > MAX_BYTES:
                break
        return bytes(body)
