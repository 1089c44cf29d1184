"""Tasks that nobody awaits."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from games.table.batches import DATABASE_TROUBLE

logger = logging.getLogger(__name__)

# The loop holds its tasks weakly.
_running: set[asyncio.Task[None]] = set()
# The jobs whose last run failed. The heartbeat stores them, for the admin.
failing: set[str] = set()


def spawn(work: Coroutine[Any, Any, None], name: str) -> asyncio.Task[None]:
    """Whatever fails here, a periodic job finds still undone and starts again."""
    task = asyncio.create_task(work, name=name)
    _running.add(task)
    task.add_done_callback(_finish)
    return task


def _finish(task: asyncio.Task[None]) -> None:
    _running.discard(task)
    if not task.cancelled() and (error := task.exception()):
        _log(task.get_name(), error)


async def repeat(
    job: Callable[[], Awaitable[object]], name: str, seconds: float, wake: asyncio.Event
) -> None:
    """Runs a job every so many seconds, or sooner when woken. A run of failures is logged once."""
    failure = None
    while True:
        wake.clear()
        timer = asyncio.get_running_loop().call_later(seconds, wake.set)
        try:
            await job()
            failure = None
            failing.discard(name)
        except Exception as error:
            if type(error) is not failure:
                _log(name, error)
            failure = type(error)
            failing.add(name)
        await wake.wait()
        timer.cancel()


def _log(name: str, error: BaseException) -> None:
    if isinstance(error, DATABASE_TROUBLE):
        logger.warning("%s: database unavailable: %s", name, str(error).partition("\n")[0])
    else:
        logger.error("%s failed", name, exc_info=error)
