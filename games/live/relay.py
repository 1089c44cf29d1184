"""Carries the doorbell between processes over the channel layer, where there is one."""

import asyncio
import logging
from typing import Any

from games.snapshot import Snapshot

from .background import spawn
from .rooms import Rooms

logger = logging.getLogger(__name__)

GROUP = "doorbell"
PATIENCE_SECONDS = 2


class Relay:
    """It sends only which match changed and its stamp, so no card ever passes through Redis."""

    def __init__(self, layer: Any, rooms: Rooms) -> None:
        self.layer, self.rooms = layer, rooms
        self.working = True

    async def announce(self, snapshot: Snapshot) -> None:
        news = {"type": "ring", "code": snapshot.match.code, "stamp": snapshot.stamp}
        try:
            await asyncio.wait_for(self.layer.group_send(GROUP, news), PATIENCE_SECONDS)
        except Exception as error:
            self._note_trouble(error)
        else:
            self.working = True

    async def listen(self) -> None:
        while True:
            try:
                channel = await self.layer.new_channel()
                await self.layer.group_add(GROUP, channel)
                while True:
                    news = await self.layer.receive(channel)
                    room = self.rooms.get(news["code"])
                    if room and room.is_behind(tuple(news["stamp"])):
                        spawn(room.reload(), "catching up")
            except Exception as error:
                self._note_trouble(error)
                await asyncio.sleep(1)

    def _note_trouble(self, error: Exception) -> None:
        if self.working:
            logger.warning("Redis is away (%s); tables catch up by polling", type(error).__name__)
        self.working = False
