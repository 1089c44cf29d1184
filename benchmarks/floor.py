"""The least that a move can cost: daphne, and a consumer that relays a recorded match from memory.

It answers to ``serve --port N`` like the real server, and reads the recording from its folder.
"""

import json
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

from daphne.server import Server

# isort: split
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings

recording: list[list[dict[str, Any]]] = []
tables: dict[str, list["Relay"]] = defaultdict(list)
moments: dict[str, int] = defaultdict(int)


class Relay(AsyncJsonWebsocketConsumer):
    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would first visit its database thread, which a floor has no need of.
        await getattr(self, get_handler_name(message))(message)

    async def websocket_disconnect(self, message: dict[str, Any]) -> None:
        raise StopConsumer

    async def connect(self) -> None:
        self.table = self.scope["path"]
        self.seat = len(tables[self.table])
        tables[self.table].append(self)
        await self.accept()
        await self.send_json(recording[self.seat][0])

    async def receive_json(self, content: dict[str, Any], **kwargs: Any) -> None:
        if content["type"] == "ping":
            await self.send_json({"type": "pong", "version": moments[self.table]})
        elif content["type"] == "play" or self.seat == 0:
            moments[self.table] += 1
            for socket in tables[self.table]:
                await socket.send_json(recording[socket.seat][moments[self.table]])


class Floor(Server):
    def listen_success(self, port: Any) -> None:
        print(f"The floor is running at http://127.0.0.1:{port.getHost().port}/", flush=True)


if __name__ == "__main__":
    settings.configure()
    recording += json.loads(Path("recording.json").read_text())
    Floor(Relay.as_asgi(), endpoints=[f"tcp:port={sys.argv[-1]}:interface=127.0.0.1"]).run()
