"""Open tables keep their players as they last read them, so they must hear when one changes."""

from collections.abc import Collection
from functools import partial
from typing import Any

from django.db import transaction

from games import doorbell
from games.models import Match
from games.snapshot import snapshot_of
from players.models import Player

from .visits import note_attendance

_SHOWN = {"username", "picture", "parent"}


def on_player_saved(instance: Player, update_fields: Collection[str] | None, **signal: Any) -> None:
    if not signal["created"] and _SHOWN.intersection(update_fields or _SHOWN):
        redraw_tables_of(instance)


def redraw_tables_of(player: Player) -> None:
    watched = Match.objects.filter(seats__player=player, visits__isnull=False).distinct()
    for match_id in watched.values_list("pk", flat=True):
        transaction.on_commit(partial(_redraw, match_id), robust=True)


@transaction.atomic
def _redraw(match_id: int) -> None:
    if match := Match.objects.select_for_update().filter(pk=match_id).first():
        note_attendance(match)
        doorbell.ring(snapshot_of(match))
