"""Serves static files straight from the package, under /static/BUILD/, with no collectstatic step.

The build is in the path, and not in each name, so that one ES module can import another relatively.
"""

import functools
import gzip
import mimetypes
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.storage import StaticFilesStorage

from frontend.build import build, static_files
from simple_jack_site.web.responses import Send, respond
from tables.web.scope import header

# Windows takes these from its registry, where they are often wrong.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(f"{build()}/{name}")


@functools.lru_cache(maxsize=512)
def _read(path: Path, _changed_at: int) -> tuple[bytes, bytes]:
    plain = path.read_bytes()
    return plain, gzip.compress(plain, mtime=0)


async def serve_static(scope: dict[str, Any], send: Send, *, editing: bool) -> None:
    """While `editing`, files are looked for afresh and never cached."""
    wanted = scope["path"].removeprefix(settings.STATIC_URL)
    version, _, name = wanted.partition("/")
    if editing:
        static_files.cache_clear()
    path = static_files().get(name) or static_files().get(wanted)
    if path is None:
        await respond(send, 404, b"Not found\n", {"content-type": "text/plain"})
        return
    plain, packed = _read(path, path.stat().st_mtime_ns)
    kind = _TYPES.get(path.suffix) or mimetypes.guess_type(path)[0] or "application/octet-stream"
    # During an upgrade, another build's page may ask us. It gets our file, but must not keep it.
    lasts = version == build() and not editing
    headers = {
        "content-type": f"{kind}; charset=utf-8" if kind.startswith("text/") else kind,
        "cache-control": "public, max-age=31536000, immutable" if lasts else "no-store",
        "vary": "accept-encoding",
        "x-content-type-options": "nosniff",
    }
    if "gzip" in header(scope, b"accept-encoding") and len(packed) < len(plain):
        await respond(send, 200, packed, headers | {"content-encoding": "gzip"})
    else:
        await respond(send, 200, plain, headers)
