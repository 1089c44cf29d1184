"""One loop that finds, once a second, whatever should have happened and has not."""

import asyncio
from itertools import count
from typing import TYPE_CHECKING

from games.selectors import live
from games.services import upkeep, visits
from players.logins import ended_among, forget_expired

from . import rooms
from .background import logged, spawn
from .database import in_database
from .reviewer import review_all

if TYPE_CHECKING:
    from .runtime import Runtime

BATCH = 50


class Sweeper:
    def __init__(self, runtime: "Runtime") -> None:
        self.runtime = runtime
        self.reviewing: asyncio.Task[None] | None = None

    async def run(self) -> None:
        every = {
            self.keep_time: 1,
            self.catch_up: 1,
            self.see_off_visitors: 1,
            self.start_reviews: 1,
            self.dismiss_logged_out: 3,
            self.clear_out: 600,
        }
        for tick in count():
            pause = asyncio.create_task(asyncio.sleep(1))
            for job, ticks in every.items():
                if tick % ticks == 0:
                    await logged(job(), job.__name__)
            await pause

    async def keep_time(self) -> None:
        """The heartbeat gives clocks their downtime back, so it comes before any can run out."""
        runtime = self.runtime
        known = await in_database(upkeep.beat, runtime.server_id)
        if not known:
            # Their visits were cleared away with us, and reconnecting makes new ones.
            for watcher in runtime.rooms.watchers():
                await watcher.dismiss(rooms.TRY_AGAIN)
        runtime.registered.set()
        for pk, code, version in await in_database(live.overdue):
            runtime.turns.start(pk, code, version)

    async def see_off_visitors(self) -> None:
        departures = self.runtime.departures
        # A bounded share of each tick, so that a mass exit cannot delay the next heartbeat.
        for _ in range(4):
            if batch := departures[:BATCH]:
                await in_database(visits.depart, batch)
                del departures[: len(batch)]
        await in_database(upkeep.bury_dead_servers, self.runtime.server_id)
        for room in self.runtime.rooms.values():
            room.notice_absences()

    async def catch_up(self) -> None:
        """Makes up for any ring that was lost, or rung in a process that could not tell us."""
        watched = [room for room in self.runtime.rooms.values() if room.watchers]
        stamps = await in_database(live.watched_stamps, self.runtime.server_id) if watched else {}
        for room in watched:
            if room.code not in stamps or room.is_behind(stamps[room.code]):
                spawn(room.reload(), "catching up")

    async def dismiss_logged_out(self) -> None:
        watchers = self.runtime.rooms.watchers()
        for start in range(0, len(watchers), 500):
            batch = watchers[start : start + 500]
            ended = await in_database(ended_among, {watcher.login for watcher in batch})
            for watcher in batch:
                if watcher.login in ended:
                    await watcher.dismiss(rooms.LOGGED_OUT)

    async def start_reviews(self) -> None:
        if self.reviewing is None or self.reviewing.done():
            self.reviewing = spawn(review_all(self.runtime.thinkers.reviews), "reviewing")

    async def clear_out(self) -> None:
        await in_database(upkeep.clear_out)
        await in_database(forget_expired)
