"""Doing many things in one transaction, without one's failure undoing the others."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from django.db import InterfaceError, OperationalError

Item = TypeVar("Item")
Result = TypeVar("Result")

# The database as a whole is locked, full or away, and no one item is to blame.
DATABASE_TROUBLE = (OperationalError, InterfaceError)


def together_or_alone(
    work: Callable[[Sequence[Item]], Sequence[Result | Exception]], items: Sequence[Item]
) -> Sequence[Result | Exception]:
    """Runs atomic work on all the items and, if that fails, on each by itself."""
    try:
        return work(items)
    except DATABASE_TROUBLE:
        raise
    except Exception as error:
        if len(items) == 1:
            return [error]
    outcomes: list[Result | Exception] = []
    for item in items:
        try:
            outcomes += together_or_alone(work, [item])
        except DATABASE_TROUBLE as trouble:
            # Those before it are committed, and must not be reported as failed.
            return outcomes + [trouble] * (len(items) - len(outcomes))
    return outcomes
