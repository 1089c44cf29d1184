"""The queue in front of the writer's thread."""

import asyncio
import time
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from games.table.batches import together_or_alone
from games.table.writer import Busy

from .background import spawn
from .database import LOCK_TIMEOUT_SECONDS, in_writer_thread

Item = TypeVar("Item")
Result = TypeVar("Result")

RETRY_SECONDS = 0.02


class Batcher(Generic[Item, Result]):
    """Whatever comes in during one transaction makes up the next. A lone item goes at once."""

    def __init__(
        self, work: Callable[[Sequence[Item]], Sequence[Result | Exception]], limit: int
    ) -> None:
        self.work, self.limit = work, limit
        self._waiting: list[tuple[Item, asyncio.Future[Result]]] = []
        self._draining = False

    async def submit(self, item: Item) -> Result:
        """Returns once the item's transaction is committed."""
        deadline = time.monotonic() + LOCK_TIMEOUT_SECONDS
        while True:
            future: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
            self._waiting.append((item, future))
            if not self._draining:
                self._draining = True
                spawn(self._drain(), "writing")
            try:
                return await future
            except Busy:
                # It waits here and not in the transaction, where it would hold up other tables.
                if time.monotonic() > deadline:
                    raise
                await asyncio.sleep(RETRY_SECONDS)

    def _run(self, items: list[Item]) -> Sequence[Result | Exception]:
        return together_or_alone(self.work, items)

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[: self.limit], self._waiting[self.limit :]
            try:
                outcomes = await in_writer_thread(self._run, [item for item, _future in batch])
            except Exception as trouble:
                # Those behind them would only wait out the same trouble.
                batch, self._waiting = batch + self._waiting, []
                outcomes = [trouble] * len(batch)
            for (_item, future), outcome in zip(batch, outcomes, strict=True):
                if future.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    future.set_exception(outcome)
                else:
                    future.set_result(outcome)
        self._draining = False
