"""The loop's way to the database. Channels' own would reconnect for every call."""

import asyncio
import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from typing import ParamSpec, TypeVar

from django.db import Error, OperationalError, connection

P = ParamSpec("P")
T = TypeVar("T")

# SQLite has one writer at a time, so more threads would only queue for its lock.
_SQLITE = connection.vendor == "sqlite"
LOCK_PATIENCE_SECONDS = 2


def _start_thread() -> None:
    # A page gives up on a silent socket after six seconds, and should hear the cause before that.
    if _SQLITE:
        connection.settings_dict = deepcopy(connection.settings_dict)
        connection.settings_dict["OPTIONS"]["timeout"] = LOCK_PATIENCE_SECONDS


_threads = ThreadPoolExecutor(1 if _SQLITE else 8, "database", initializer=_start_thread)
_failed_at = -math.inf


async def in_database(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    queued_at = time.monotonic()

    def run() -> T:
        global _failed_at
        # Else each job in the queue would wait out the same trouble in its turn.
        if queued_at < _failed_at and time.monotonic() - queued_at > LOCK_PATIENCE_SECONDS:
            raise OperationalError("the work before this could not be done")
        keep_connection = _SQLITE
        try:
            return work(*args, **kwargs)
        except Error as error:
            if isinstance(error, OperationalError):
                _failed_at = time.monotonic()
            keep_connection = False
            raise
        finally:
            # On PostgreSQL this returns it to the pool, which also weeds out dead ones.
            if not keep_connection:
                connection.close()

    return await asyncio.get_running_loop().run_in_executor(_threads, run)
