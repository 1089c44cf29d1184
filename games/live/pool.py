"""Worker processes with a time limit on each job. One that dies or hangs is replaced."""

import asyncio
import logging
import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any, TypeVar

from . import worker_process

logger = logging.getLogger(__name__)

T = TypeVar("T")

START_SECONDS = 60
TICKS_A_SECOND = 4


class Worker:
    def __init__(self, niceness: int) -> None:
        context = multiprocessing.get_context("spawn")
        self._executor = ProcessPoolExecutor(1, context, worker_process.start, (niceness,))
        self._pid = self._executor.submit(os.getpid)

    async def run(self, seconds: int, work: Callable[..., T], *args: Any) -> T:
        # The job's time starts only once the process has.
        if not self._pid.done():
            await _within(START_SECONDS, asyncio.wrap_future(self._pid))
        return await _within(seconds, asyncio.wrap_future(self._executor.submit(work, *args)))

    def kill(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)
        started = self._pid.done() and not self._pid.cancelled() and not self._pid.exception()
        for process in multiprocessing.active_children():
            if started and process.pid == self._pid.result():
                process.kill()


async def _within(seconds: int, job: asyncio.Future[T]) -> T:
    """Counts the time in ticks, so that a spell in which this process stood still costs one."""
    try:
        for _tick in range(seconds * TICKS_A_SECOND):
            await asyncio.wait([job], timeout=1 / TICKS_A_SECOND)
            if job.done():
                return job.result()
        raise TimeoutError
    finally:
        job.cancel()


class Pool:
    def __init__(self, size: int, seconds: int, niceness: int) -> None:
        self.size, self.seconds, self.niceness = size, seconds, niceness
        self.jobs = 0
        self._workers: list[Worker] = []
        self._idle: asyncio.Queue[Worker] = asyncio.Queue()

    def warm_up(self) -> None:
        while len(self._workers) < self.size:
            self._workers.append(worker := Worker(self.niceness))
            self._idle.put_nowait(worker)

    async def run(self, work: Callable[..., T], *args: Any) -> T | None:
        """The work's result, or None if it or its worker failed."""
        self.jobs += 1
        try:
            self.warm_up()
            return await self._run_on(await self._idle.get(), work, *args)
        except OSError as error:
            logger.warning("no worker can be started: %s", error)
            return None
        finally:
            self.jobs -= 1

    async def _run_on(self, worker: Worker, work: Callable[..., T], *args: Any) -> T | None:
        try:
            return await worker.run(self.seconds, work, *args)
        except (BrokenExecutor, TimeoutError) as error:
            logger.warning("a worker was lost (%s); starting another", type(error).__name__)
            worker.kill()
            self._workers.remove(worker)
            self.warm_up()
        except Exception:
            logger.exception("a worker's job failed")
        finally:
            if worker in self._workers:
                self._idle.put_nowait(worker)
        return None

    def stop(self) -> None:
        for worker in self._workers:
            worker.kill()
