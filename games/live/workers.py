"""Bots, hints and reviews think in other processes, where they can hold up no table."""

import os
import random

from games import review
from games.engine import Move
from games.engine.seat_view import SeatView

from . import worker_process
from .pool import Pool


class Workers:
    def __init__(self) -> None:
        cores = os.cpu_count() or 1
        self.bots = Pool(min(max(cores - 1, 1), 4), seconds=3, niceness=2)
        # Most evenings nobody asks for a review, so these start with the first one.
        self.reviews = Pool(min(cores, 2), seconds=30, niceness=5)
        self.bots.warm_up()

    async def choose(self, bot: str, view: SeatView) -> Move:
        moves = view.legal_moves()
        if len(moves) == 1:
            return moves[0]
        move = await self.bots.run(worker_process.choose, bot, view, self._effort())
        return move if move in moves else worker_process.choose("sparrow", view, 1)

    async def hint(self, view: SeatView, seed: int) -> review.Advice | None:
        return await self.bots.run(review.hint, view, random.Random(seed), self._effort())

    def _effort(self) -> float:
        """The longer the queue, the less each bot thinks, so the wait grows only slowly."""
        return min(1, (4 * self.bots.size / (self.bots.jobs + 1)) ** 2)

    def stop(self) -> None:
        self.bots.stop()
        self.reviews.stop()
