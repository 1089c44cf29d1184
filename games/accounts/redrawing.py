"""Open tables keep their players as they last read them, so they must hear when one changes."""

from collections.abc import Collection
from typing import Any

from django.db import transaction

from games.models import Match
from games.table.lifecycle import Redraw
from games.table.writer import Request, write
from players.models import Player

_SHOWN = {"username", "picture", "parent"}


def on_player_saved(instance: Player, update_fields: Collection[str] | None, **signal: Any) -> None:
    if not signal["created"] and _SHOWN.intersection(update_fields or _SHOWN):
        redraw_tables_of(instance)


def redraw_tables_of(player: Player) -> None:
    watched = Match.objects.filter(seats__player=player, visits__isnull=False).distinct()
    if requests := [Request(pk, Redraw()) for pk in watched.values_list("pk", flat=True)]:
        transaction.on_commit(lambda: write(requests), robust=True)
