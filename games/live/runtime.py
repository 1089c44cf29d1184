"""The living parts of one serving process, and how the doorbell reaches them."""

import asyncio
from uuid import uuid4
from weakref import WeakValueDictionary

from channels.layers import get_channel_layer

from games import doorbell
from games.snapshot import Snapshot

from .background import spawn
from .messages import Allowance
from .relay import Relay
from .rooms import Rooms
from .sweeper import Sweeper
from .thinkers import Thinkers
from .turns import Turns


class Runtime:
    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.server_id = uuid4()
        self.registered = asyncio.Event()
        # A few handshakes at a time, so that no move or heartbeat queues behind a thousand.
        self.door = asyncio.Semaphore(4)
        self.rooms = Rooms()
        # The visits of closed sockets, until the sweeper has stored that they ended.
        self.departures: list[int] = []
        # By player, for as long as one of their sockets holds it.
        self.allowances: WeakValueDictionary[int, Allowance] = WeakValueDictionary()
        self.thinkers = Thinkers()
        self.turns = Turns(self.thinkers)
        layer = get_channel_layer()
        self.relay = Relay(layer, self.rooms) if layer else None
        if self.relay:
            spawn(self.relay.listen(), "the relay")
        spawn(Sweeper(self).run(), "the sweeper")
        doorbell.listeners.append(self.on_ring)

    def on_ring(self, snapshot: Snapshot) -> None:
        """Called in whichever thread committed the change."""
        self.loop.call_soon_threadsafe(self._spread, snapshot)

    def _spread(self, snapshot: Snapshot) -> None:
        if room := self.rooms.get(snapshot.match.code):
            room.update(snapshot)
        self.turns.consider(snapshot)
        if self.relay:
            spawn(self.relay.announce(snapshot), "announcing")


_current: Runtime | None = None


def runtime() -> Runtime:
    """This loop's runtime, started by the first call."""
    global _current
    if _current is None or _current.loop is not asyncio.get_running_loop():
        stop_runtime()
        _current = Runtime()
    return _current


def stop_runtime() -> None:
    """Saves nothing: all that matters is in the database already."""
    global _current
    if _current:
        doorbell.listeners.remove(_current.on_ring)
        _current.thinkers.stop()
        _current = None
