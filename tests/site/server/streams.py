"""Routes that probed.py adds to the app, for responses that the product would take long to make."""

import asyncio
import collections
import hashlib

from django.core.handlers.asgi import ASGIHandler
from django.http import StreamingHttpResponse

counts = collections.Counter()


def page(number):
    return hashlib.shake_128(b"%d" % number).digest(50_000)


async def pages(kind, count):
    counts["streams"] += 1
    try:
        for number in range(int(count)):
            counts["pages"] += 1
            yield page(number)
            await asyncio.sleep(0)
        if kind == "broken":
            raise RuntimeError("the stream broke")
    finally:
        counts["streams"] -= 1


class WithStreams(ASGIHandler):
    """/stream/N sends N pages, and /broken/N fails after them."""

    def __init__(self, app):
        self.app, self.node = app, app.node

    async def __call__(self, scope, receive, send):
        is_ours = scope["path"].startswith(("/stream/", "/broken/"))
        await (super().__call__ if is_ours else self.app)(scope, receive, send)

    async def get_response_async(self, request):
        return StreamingHttpResponse(pages(*request.path[1:].split("/")))
