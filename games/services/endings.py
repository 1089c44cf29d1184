"""The end of a match, on points or otherwise."""

import logging

from django.db import transaction
from django.utils import timezone

from games.models import Match, Status

from .changes import changing, save_change
from .results import record_result

logger = logging.getLogger(__name__)


def end_match(match: Match, winner: int | None, resigned_seat: int | None = None) -> None:
    """For a caller who holds the match's lock. With no winner, the match is abandoned."""
    match.status = Status.ABANDONED if winner is None else Status.FINISHED
    match.winner, match.resigned_seat = winner, resigned_seat
    match.ended_at, match.due_at = timezone.now(), None
    match.save(update_fields=["status", "winner", "resigned_seat", "ended_at", "due_at"])
    record_result(match)
    transaction.on_commit(lambda: logger.info("match %s: %s", match.pk, match.status))


def abandon(match_id: int, if_version: int | None = None) -> bool:
    """Closes an open match with no winner. Its finished deals keep their replay."""
    with changing(match_id) as current:
        if current.match.is_over or if_version not in (None, current.match.version):
            return False
        end_match(current.match, winner=None)
        save_change(current)
        return True
