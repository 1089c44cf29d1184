"""The acts of a match over days: reminding a player, and following their settings."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from games.models import Match, Status

from .decide import Act, Context
from .flow import deadline, next_due
from .state import Table
from .writer import Request, write

# Both are longer than a night, in which no reminder is sent.
NOTICE, NOTICE_IN_ONE_DAY = timedelta(hours=24), timedelta(hours=14)


@dataclass(frozen=True)
class Remind(Act):
    """The turn's time is running out."""

    version: int

    def apply(self, table: Table, context: Context) -> Table:
        if table.reminded or self.version != table.version:
            return table
        return table._replace(reminded=True, revision=table.revision + 1)


class Replan(Act):
    """A player has gone away, come back, or changed their mind about their last card."""

    works_on_damaged = True

    def apply(self, table: Table, context: Context) -> Table:
        table = table._replace(revision=table.revision + 1)
        if not (days := table.options.days_per_move) or table.turn is None:
            return table
        seat, due_at = table.seats[table.turn], table.due_at
        if table.is_forced:
            due_at = next_due(table, context)
        elif table.awaited and seat.away_until and seat.away_until > table.touched_at:
            due_at = deadline(seat, table.touched_at, days)
        if due_at == table.due_at:
            return table
        # Not ``advance``: the turn is as old as it was, or being away could be renewed for ever.
        return table._replace(due_at=due_at, reminded=False, version=table.version + 1)


def remind_players() -> None:
    now = timezone.now()
    soon = Q(days_per_move__gt=1, due_at__lt=now + NOTICE)
    soon |= Q(days_per_move=1, due_at__lt=now + NOTICE_IN_ONE_DAY)
    waiting = Match.objects.filter(status=Status.PLAYING, awaited_seats__gt=0, damaged=False)
    late = waiting.filter(soon, reminded=False).values_list("pk", "version")
    if requests := [Request(pk, Remind(version)) for pk, version in late[:50]]:
        write(requests, skip_locked=True)
