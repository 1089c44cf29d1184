"""The loop's way to the database. Channels' own would reconnect for every call."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import Error, connection

P = ParamSpec("P")
T = TypeVar("T")

# SQLite has one writer at a time, so more threads would only queue for its lock.
_SQLITE = connection.vendor == "sqlite"
_threads = ThreadPoolExecutor(1 if _SQLITE else 8, thread_name_prefix="database")


async def in_database(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    def run() -> T:
        keep_connection = _SQLITE
        try:
            return work(*args, **kwargs)
        except Error:
            keep_connection = False
            raise
        finally:
            # On PostgreSQL this returns it to the pool, which also weeds out dead ones.
            if not keep_connection:
                connection.close()

    return await asyncio.get_running_loop().run_in_executor(_threads, run)
