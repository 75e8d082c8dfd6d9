"""Lets a request in although a neighbour's cookie or a proxy's header holds a name such as Åsa.

Daphne refuses any header with a byte that some parser takes for a line break, since a header could be
smuggled behind it. One of those is 0x85, which is also in the UTF-8 of Å, ą and م. The guard still
runs on everything that is left here, so the app never sees such a byte.
"""

import re

from django.conf import settings
from twisted.web.http_headers import Headers

from simple_jack_site.web.proxy import ESCAPED_NEXT_LINE

_NEXT_LINE = b"\x85"
_LINE_BREAK = re.compile(rb"[\x0b\x0c\x1c-\x1e\x85]")
_OUR_COOKIE = re.compile(rb"\s*(simple_jack_|(sessionid|csrftoken)\s*=)")
# Without one of these, a request would be framed or judged differently.
_NEEDED = re.compile(
    rb"host|origin|referer|connection|upgrade|expect|transfer-encoding|content-(length|type|encoding)"
    rb"|sec-(fetch|websocket)-.*|x-csrftoken|x-forwarded-(for|host|port|proto)",
    re.IGNORECASE,
)


def drop_what_is_not_ours(headers: Headers) -> str | None:
    """Returns the cookie or header that Daphne would refuse and that cannot be dropped, if there is one."""
    for name in (b"daphne-root-path", b"sec-websocket-protocol"):
        headers.removeHeader(name)  # the app uses neither, and Daphne fails on one that is not in ASCII
    for name, values in list(headers.getAllRawHeaders()):
        if not any(map(_LINE_BREAK.search, values)):
            continue
        if name.lower() == b"cookie":
            cookies = b";".join(values).split(b";")
            for cookie in cookies:
                if _must_refuse(cookie, is_needed=bool(_OUR_COOKIE.match(cookie))):
                    label, has_name, _ = cookie.partition(b"=")
                    return f"the cookie {_shown(label if has_name else b'')}"
            headers.setRawHeaders(
                name, [b";".join(each for each in cookies if _NEXT_LINE not in each).strip()]
            )
        elif _must_refuse(b"".join(values), is_needed=bool(_NEEDED.fullmatch(name))):
            return f"the header {_shown(name)}"
        elif name.lower() == settings.LOGIN_HEADER:
            headers.setRawHeaders(name, [each.replace(_NEXT_LINE, ESCAPED_NEXT_LINE) for each in values])
        else:
            headers.removeHeader(name)
    return None


def _must_refuse(value: bytes, is_needed: bool) -> bool:
    """The other bytes are control characters, which no name holds."""
    return bool(_LINE_BREAK.search(value if is_needed else value.replace(_NEXT_LINE, b"")))


def _shown(name: bytes) -> str:
    return ascii(name.strip()[:60].decode(errors="replace"))
