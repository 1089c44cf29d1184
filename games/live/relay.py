"""Carries the doorbell between processes over the channel layer, where there is one.

Each match is a group, which a process joins while it has the match open. A message holds only the
match's code and stamp, so no card passes through Redis.
"""

import asyncio
import logging
from collections.abc import Awaitable
from typing import Any

from games.table.state import Stamp, Table

from .background import spawn
from .rooms import Rooms

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 2


class Relay:
    def __init__(self, layer: Any, rooms: Rooms) -> None:
        self.layer, self.rooms = layer, rooms
        self.has_news = asyncio.Event()
        self._news: dict[str, Stamp] = {}
        self._channel: str | None = None
        self._groups: set[str] = set()
        self._working = True

    def announce(self, table: Table) -> None:
        self._news[table.code] = table.stamp
        self.has_news.set()

    async def send_news(self) -> None:
        news, self._news = self._news, {}
        for code, stamp in news.items():
            ring = {"type": "ring", "code": code, "stamp": stamp}
            if not await self._try(self.layer.group_send(code, ring)):
                return

    async def follow_rooms(self) -> None:
        if not (self._channel or await self._try(self._open_channel())):
            return
        for code in self._groups - self.rooms.keys():
            self._groups.remove(code)
            if not await self._try(self.layer.group_discard(code, self._channel)):
                return
        for code in self.rooms.keys() - self._groups:
            if not await self._try(self.layer.group_add(code, self._channel)):
                return
            self._groups.add(code)

    async def _open_channel(self) -> None:
        self._channel = await self.layer.new_channel()
        spawn(self._listen(), "the relay")

    async def _listen(self) -> None:
        try:
            while True:
                ring = await self.layer.receive(self._channel)
                room = self.rooms.get(ring["code"])
                if room and room.is_behind(tuple(ring["stamp"])):
                    spawn(room.reload(), "catching up")
        finally:
            self._channel, self._groups = None, set()

    async def _try(self, call: Awaitable[None]) -> bool:
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await call
        except Exception as error:
            if self._working:
                logger.warning("Redis is away (%s); tables poll instead", type(error).__name__)
            self._working = False
        else:
            self._working = True
        return self._working
