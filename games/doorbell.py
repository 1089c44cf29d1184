"""Says that a match has changed, once the change is committed.

The database is the truth, so a ring may be lost: the sweeper notices within seconds.
"""

from collections.abc import Callable

from django.db import transaction

from games.snapshot import Snapshot

listeners: list[Callable[[Snapshot], None]] = []


def ring(snapshot: Snapshot) -> None:
    def tell_listeners() -> None:
        for listener in listeners:
            listener(snapshot)

    # Robust, because a failed announcement must not fail the change that it announces.
    transaction.on_commit(tell_listeners, robust=True)
