"""For transactions that must go one at a time, though they share no row that they could lock."""

from typing import Any

from django.conf import settings
from django.db import connection
from django.db.models import QuerySet

from players.models import Player


def wait_in_line(line: str) -> None:
    """Holds up the others in this line until the transaction ends. On SQLite all writers queue."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [line])


def is_at_limit(player: Player, rows: QuerySet[Any], limit: int) -> bool:
    """Call it in the transaction that adds the row, so that a burst is counted one by one."""
    if not settings.RATE_LIMITS:
        return False
    wait_in_line(f"{rows.model.__name__} {player.pk}")
    return rows.count() >= limit
