"""Bots, hints and reviews think in other processes, where they can hold up no table."""

import asyncio
import logging
import multiprocessing
import os
import random
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any, TypeVar

from games import review, worker
from games.engine import Move
from games.engine.seat_view import SeatView

logger = logging.getLogger(__name__)

T = TypeVar("T")


class Pool:
    """A few worker processes, replaced as a whole when one dies or hangs."""

    def __init__(self, size: int, patience: float, niceness: int) -> None:
        self.size, self.patience, self.niceness = size, patience, niceness
        self.jobs = 0
        self._free = asyncio.Semaphore(size)
        self._executor: ProcessPoolExecutor | None = None

    async def run(self, work: Callable[..., T], *args: Any) -> T | None:
        """The work's result, or None if its worker failed."""
        self.jobs += 1
        try:
            # Queueing here, not in the executor, keeps the wait out of the job's time limit.
            async with self._free:
                return await self._run_now(work, *args)
        finally:
            self.jobs -= 1

    async def _run_now(self, work: Callable[..., T], *args: Any) -> T | None:
        executor = self._executor = self._executor or ProcessPoolExecutor(
            self.size, multiprocessing.get_context("spawn"), worker.start, (self.niceness,)
        )
        try:
            job = asyncio.wrap_future(executor.submit(work, *args))
            return await asyncio.wait_for(job, self.patience)
        except (BrokenExecutor, TimeoutError, OSError) as error:
            logger.warning("a worker was lost (%s); starting another", type(error).__name__)
            if executor is self._executor:
                self.stop()
        except Exception:
            logger.exception("a worker's job failed")
        return None

    def stop(self) -> None:
        if executor := self._executor:
            self._executor = None
            # Before Python 3.14 there is no public way to end a busy worker.
            for process in list(executor._processes.values()):
                process.kill()
            executor.shutdown(wait=False)


class Thinkers:
    def __init__(self) -> None:
        cores = os.cpu_count() or 1
        self.bots = Pool(min(max(cores - 1, 1), 4), patience=3, niceness=2)
        self.reviews = Pool(min(cores, 2), patience=10, niceness=5)

    async def choose(self, bot: str, view: SeatView) -> Move:
        moves = view.legal_moves()
        if len(moves) == 1:
            return moves[0]
        move = await self.bots.run(worker.choose, bot, view, self._effort())
        return move if move in moves else worker.choose("sparrow", view, 1)

    async def hint(self, view: SeatView, seed: int) -> review.Advice | None:
        return await self.bots.run(review.hint, view, random.Random(seed), self._effort())

    def _effort(self) -> float:
        """The longer the queue, the less each bot thinks, so the wait grows only slowly."""
        return min(1, (4 * self.bots.size / (self.bots.jobs + 1)) ** 2)

    def stop(self) -> None:
        self.bots.stop()
        self.reviews.stop()
