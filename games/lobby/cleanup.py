"""Clearing away the matches that people have walked away from."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.models import Match
from games.models.matches import UNDER_WAY
from games.table.lifecycle import Abandon
from games.table.writer import apply

WAITING_ROOM_LIFE = timedelta(days=7)
SEARCH_LIFE = timedelta(hours=1)
IDLE_MATCH_LIFE = timedelta(days=30)


@transaction.atomic
def clear_waiting_rooms() -> None:
    unstarted = Match.objects.filter(started_at=None, imported=False)
    # Locked first, so that a room cannot start between being found and being deleted.
    now = timezone.now()
    stale = Q(touched_at__lt=now - WAITING_ROOM_LIFE, days_per_move=None)
    stale |= Q(touched_at__lt=now - IDLE_MATCH_LIFE) | Q(sought_at__lt=now - SEARCH_LIFE)
    old = unstarted.select_for_update().filter(stale)
    Match.objects.filter(pk__in=list(old.values_list("pk", flat=True))).delete()


def close_idle_matches() -> None:
    # Over days the clock plays on by itself, unless the match is damaged.
    clock_runs = Q(days_per_move__isnull=False, damaged=False)
    idle = Match.objects.filter(~clock_runs, touched_at__lt=timezone.now() - IDLE_MATCH_LIFE)
    for match_id, version in list(idle.filter(status__in=UNDER_WAY).values_list("pk", "version")):
        apply(match_id, Abandon(if_version=version))
