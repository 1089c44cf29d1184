"""The frame round a change to a match: lock it, change it, give it a new version, ring.

A play alone goes without the lock, since it names the version that it answers; see plays.py.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import doorbell
from games.models import Match, Seat, Status
from games.refusals import NotSeated, Refusal
from games.snapshot import Snapshot, snapshot_of


@contextmanager
def changing(match_id: int, earlier: Snapshot | None = None) -> Iterator[Snapshot]:
    """A transaction with the match locked. Its change counts once it calls ``save_change``."""
    with transaction.atomic():
        if not (match := Match.objects.select_for_update().filter(pk=match_id).first()):
            raise Refusal(_("This match no longer exists."))
        yield snapshot_of(match, earlier)


def save_change(snapshot: Snapshot, *, new_turn: bool = False) -> Snapshot:
    """Takes the match as it stands after the change.

    ``new_turn`` says that it now waits for something else, so that its clock restarts.
    """
    advance(snapshot, new_turn=new_turn)
    snapshot.match.save()
    doorbell.ring(snapshot)
    return snapshot


def advance(snapshot: Snapshot, *, new_turn: bool) -> None:
    match = snapshot.match
    match.version += 1
    match.touched_at = timezone.now()
    if new_turn:
        match.due_at = next_due(snapshot, match.touched_at)


def next_due(snapshot: Snapshot, now: datetime) -> datetime | None:
    match = snapshot.match
    if match.status not in (Status.PLAYING, Status.DEAL_OVER):
        return None
    if not snapshot.awaited:
        return now + timedelta(seconds=settings.BOT_PAUSE)
    return now + timedelta(seconds=match.turn_seconds) if match.turn_seconds else None


def own_seat(snapshot: Snapshot, player_id: int) -> Seat:
    if seat := snapshot.seat_of(player_id):
        return seat
    raise NotSeated
