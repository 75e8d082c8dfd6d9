"""Django's gzip, mended for downloads."""

import zlib
from collections.abc import AsyncIterable, AsyncIterator
from typing import Any

from django.http import HttpRequest
from django.middleware.gzip import GZipMiddleware

_GZIP_WITH_A_16K_WINDOW = 16 + 14


class OneStreamGZipMiddleware(GZipMiddleware):
    """Django packs each piece of an async stream as a file of its own, and browsers read only the first."""

    def process_response(self, request: HttpRequest, response: Any) -> Any:
        if not (response.streaming and response.is_async) or response.has_header("Content-Encoding"):
            return super().process_response(request, response)
        pieces = response.streaming_content
        if super().process_response(request, response).has_header("Content-Encoding"):
            response.streaming_content = _compressed(pieces)
        return response


async def _compressed(pieces: AsyncIterable[bytes]) -> AsyncIterator[bytes]:
    # Half of zlib's usual memory, which every open download holds.
    packer = zlib.compressobj(wbits=_GZIP_WITH_A_16K_WINDOW, memLevel=7)
    async for piece in pieces:
        yield packer.compress(piece)
    yield packer.flush()
