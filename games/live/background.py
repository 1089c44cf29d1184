"""Tasks that nobody awaits."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

from django.db import InterfaceError, OperationalError

logger = logging.getLogger(__name__)

DATABASE_TROUBLE = (OperationalError, InterfaceError)

# The loop holds its tasks weakly.
_running: set[asyncio.Task[None]] = set()


def spawn(work: Coroutine[Any, Any, None], name: str) -> asyncio.Task[None]:
    task = asyncio.create_task(logged(work, name), name=name)
    _running.add(task)
    task.add_done_callback(_running.discard)
    return task


async def logged(work: Coroutine[Any, Any, None], name: str) -> None:
    """Whatever fails here, the sweeper finds still undone and starts again."""
    try:
        await work
    except DATABASE_TROUBLE as error:
        logger.warning("%s: database unavailable: %s", name, str(error).partition("\n")[0])
    except Exception:
        logger.exception("%s failed", name)
