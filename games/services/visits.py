"""Sockets coming and going."""

from collections.abc import Collection
from copy import copy
from dataclasses import replace
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import doorbell
from games.models import Match, Visit
from games.refusals import Refusal
from games.selectors.access import may_watch
from games.snapshot import Snapshot, snapshot_of
from players.models import Player

from .absence import take_back
from .queues import is_at_limit

MAX_SOCKETS = 20
DOWN_AFTER = timedelta(seconds=2)


@transaction.atomic
def arrive(
    code: str, player: Player, server_id: UUID, earlier: Snapshot | None
) -> tuple[int, Snapshot]:
    """Records a new socket, and returns its visit's id and the match as it then stands."""
    # A stopped server's visits are cleared only later, and must not keep their players out.
    running = Q(server=server_id) | Q(server__beat_at__gt=timezone.now() - DOWN_AFTER)
    if is_at_limit(player, player.visits.filter(running), MAX_SOCKETS):
        raise Refusal(_("You have too many tables open. Close a few tabs."), "rate_limited")
    if earlier and (current := _sit_at_unchanged_table(earlier, player)):
        visit = Visit.objects.create(server_id=server_id, match=current.match, player=player)
        doorbell.ring(current)
        return visit.pk, current
    match = Match.objects.select_for_update().filter(code=code).first()
    if match is None:
        raise Refusal(_("This match no longer exists."))
    visit = Visit.objects.create(server_id=server_id, match=match, player=player)
    current = snapshot_of(match, earlier)
    if not may_watch(current.people, player):
        raise Refusal(_("This match is private."))
    if seat := current.seat_of(player.pk):
        note_attendance(match)
        if seat.stand_in and not match.is_over:
            return visit.pk, take_back(current, seat)
        doorbell.ring(current)
    return visit.pk, current


def _sit_at_unchanged_table(seen: Snapshot, player: Player) -> Snapshot | None:
    """Reads nothing, as the stamp proves ``seen`` still true. It speeds a crowd's return."""
    seat, match = seen.seat_of(player.pk), copy(seen.match)
    if seat is None or seat.stand_in:
        return None
    same = Match.objects.filter(pk=match.pk, version=match.version, attendance=match.attendance)
    match.attendance += 1
    if not same.update(attendance=match.attendance):
        return None
    return replace(seen, match=match, visitors=seen.visitors | {player.pk})


@transaction.atomic
def depart(visit_ids: Collection[int]) -> None:
    visits = Visit.objects.filter(pk__in=visit_ids)
    leaving = list(visits.values_list("match", "player"))
    matches = Match.objects.select_for_update().filter(pk__in={match for match, _player in leaving})
    locked = list(matches.order_by("pk"))
    visits.delete()
    staying = set(Visit.objects.filter(match__in=locked).values_list("match", "player"))
    # Whoever has another socket open has not left, and after a restart that is nearly everyone.
    left, watched = set(leaving) - staying, {match for match, _player in staying}
    for match in locked:
        players = [player for match_id, player in left if match_id == match.pk]
        if players and match.seats.filter(player__in=players).update(left_at=timezone.now()):
            note_attendance(match)
            if match.pk in watched:
                doorbell.ring(snapshot_of(match))


def note_attendance(match: Match) -> None:
    match.attendance += 1
    match.save(update_fields=["attendance"])
