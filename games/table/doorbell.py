"""Tells this process's event loop of changes that are committed.

The database is the truth, so a ring may be lost: a background job notices within a second.
"""

from collections.abc import Callable

from .state import Table

listeners: list[Callable[[list[Table]], None]] = []


def ring(tables: list[Table]) -> None:
    for listener in listeners if tables else ():
        listener(tables)
