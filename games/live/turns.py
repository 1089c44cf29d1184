"""The turns that the server takes: a bot's play, or whatever a clock has run out on."""

import asyncio
from contextlib import suppress

from games.models import Play
from games.refusals import Refusal
from games.services import deals, plays
from games.snapshot import Snapshot, read_snapshot

from .background import spawn
from .database import in_database
from .thinkers import Thinkers

STAND_IN = "starling"
# A clock with longer to run is left to the sweeper, since the player will nearly always beat it.
SOON_SECONDS = 2


class Turns:
    """Any process may try any turn: the match's version lets exactly one of them through."""

    def __init__(self, thinkers: Thinkers) -> None:
        self.thinkers = thinkers
        self._taking: set[tuple[str, int]] = set()

    def consider(self, snapshot: Snapshot) -> None:
        match = snapshot.match
        if match.due_at and (not snapshot.awaited or _seconds_to_wait(snapshot) < SOON_SECONDS):
            self.start(match.pk, match.code, match.version, snapshot)

    def start(self, pk: int, code: str, version: int, snapshot: Snapshot | None = None) -> None:
        if (turn := (code, version)) not in self._taking:
            self._taking.add(turn)
            task = spawn(self._take(code, version, snapshot), f"match {pk}: the server's turn")
            task.add_done_callback(lambda _: self._taking.discard(turn))

    async def _take(self, code: str, version: int, seen: Snapshot | None) -> None:
        seen = seen or await in_database(read_snapshot, code)
        if not seen or not seen.deal or seen.match.version != version:
            return
        with suppress(Refusal):
            if seen.turn is None:
                await asyncio.sleep(_seconds_to_wait(seen))
                await in_database(deals.close_sheet, seen)
                return
            seat = seen.seats[seen.turn]
            move = await self.thinkers.choose(seat.bot or STAND_IN, seen.deal.view(seen.turn))
            await asyncio.sleep(_seconds_to_wait(seen))
            by = Play.By.BOT if seat.bot else Play.By.CLOCK if seen.awaited else Play.By.STAND_IN
            await in_database(plays.make_play, seen, move, by)


def _seconds_to_wait(snapshot: Snapshot) -> float:
    left = snapshot.match.time_left
    return left.total_seconds() if left else 0
