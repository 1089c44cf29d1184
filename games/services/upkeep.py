"""What a serving process does with nobody asking: its heartbeat, and clearing out."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.models import Match, Server, Visit
from games.models.matches import UNDER_WAY

from .endings import abandon
from .visits import DOWN_AFTER, depart

DEAD_AFTER = timedelta(seconds=10)
WAITING_ROOM_LIFE = timedelta(days=7)
IDLE_MATCH_LIFE = timedelta(days=30)


@transaction.atomic
def beat(server_id: UUID) -> bool:
    """Says that this process lives. False if it is new, or the others had given it up."""
    # Locked, so that of several processes back from an outage only one gives the time back.
    # With no_key, new visits can still point at the rows meanwhile.
    servers = Server.objects.select_for_update(no_key=True).order_by("pk")
    beats = dict(servers.values_list("pk", "beat_at"))
    now = timezone.now()
    silence = now - max(beats.values(), default=now)
    if silence > DOWN_AFTER:
        clocks = Match.objects.filter(due_at__isnull=False, turn_seconds__isnull=False)
        clocks.update(due_at=F("due_at") + silence, version=F("version") + 1)
        # If we lived through the silence, the others may have too.
        if server_id in beats:
            Server.objects.update(beat_at=now)
    Server(pk=server_id, beat_at=now).save()
    return server_id in beats


def bury_dead_servers(own_id: UUID, batch: int = 100) -> None:
    """Ends their visits, a batch at a time so that no move waits long behind it."""
    silent = Server.objects.filter(beat_at__lt=timezone.now() - DEAD_AFTER)
    if dead := list(silent.exclude(pk=own_id)):
        # A table's visits go together, so that no news is made for sockets that are dead too.
        by_table = Visit.objects.filter(server__in=dead).order_by("match_id")
        if visits := list(by_table.values_list("pk", flat=True)):
            depart(visits[:batch])
        if len(visits) <= batch:
            Server.objects.filter(pk__in=[server.pk for server in dead]).delete()


def clear_out() -> None:
    now = timezone.now()
    unstarted = Match.objects.filter(started_at=None, imported=False)
    with transaction.atomic():
        # Locked first, so that a room cannot start between being found and being deleted.
        old = unstarted.select_for_update().filter(touched_at__lt=now - WAITING_ROOM_LIFE)
        Match.objects.filter(pk__in=list(old.values_list("pk", flat=True))).delete()
    idle = Match.objects.filter(status__in=UNDER_WAY, touched_at__lt=now - IDLE_MATCH_LIFE)
    for match_id, version in list(idle.values_list("pk", "version")):
        abandon(match_id, if_version=version)
