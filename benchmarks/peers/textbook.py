"""Channels as its tutorial has it: a group a table, and `group_send` to every consumer through Redis."""

import asyncio
import json
import os
import sys
from collections import defaultdict

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from daphne import server as daphne
from django.conf import settings

from benchmarks.peers.script import events, read_script

_in_order: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
_playing: set[asyncio.Task[None]] = set()  # the loop holds a task only weakly


async def broadcast(table: str, sizes: list[int], is_echo: bool = False) -> None:
    async with _in_order[table]:
        for text in events(table, sizes, is_echo):
            await get_channel_layer().group_send(table, {"type": "table.event", "text": text})


class TableConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    async def connect(self) -> None:
        self.table = self.scope["path"].removeprefix("/")
        await self.channel_layer.group_add(self.table, self.channel_name)
        await self.accept()

    async def disconnect(self, code: int) -> None:
        await self.channel_layer.group_discard(self.table, self.channel_name)

    async def receive(self, text_data: str) -> None:
        await broadcast(self.table, json.loads(text_data), is_echo=True)

    async def table_event(self, event: dict[str, str]) -> None:
        await self.send(text_data=event["text"])


def begin_script() -> None:
    loop = asyncio.get_running_loop()
    began, cues = loop.time(), read_script()

    async def play() -> None:
        for at, table, sizes in cues:
            if (wait := began + at - loop.time()) > 0:
                await asyncio.sleep(wait)
            await broadcast(table, sizes)

    _playing.add(loop.create_task(play()))


if __name__ == "__main__":
    layer = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [os.environ["REDIS_URL"]]},
    }
    settings.configure(CHANNEL_LAYERS={"default": layer})
    daphne.twisted_loop.add_reader(sys.stdin, begin_script)
    endpoint = f"tcp:port={sys.argv[1]}:interface=127.0.0.1:backlog=4096"
    daphne.Server(TableConsumer.as_asgi(), endpoints=[endpoint]).run()
