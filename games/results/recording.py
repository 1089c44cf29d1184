"""What a match's end changes outside the match: the day's tally, and the ratings."""

from collections.abc import Sequence
from datetime import UTC, datetime

from django.db import transaction
from django.db.models import Exists, Min, OuterRef

from games.models import DayTally, Event
from games.table.events import hold_events

from .rating import rate_since, rated_matches
from .tally import tally_whole
from .terms import played_here


def record_results(endings: Sequence[Event]) -> None:
    match_ids = [ending.match_id for ending in endings]
    for (day, with_bots), tally in tally_whole(played_here().filter(pk__in=match_ids)).items():
        row, _made = DayTally.objects.get_or_create(day=day, with_bots=with_bots)
        tally.add(row.counts)
        row.counts = vars(tally)
        row.save(update_fields=["counts"])
    if first := rated_matches().filter(pk__in=match_ids).aggregate(at=Min("ended_at"))["at"]:
        rate_since(first)


@transaction.atomic
def rebuild_results() -> None:
    """Makes every rating and every day's tally again, from the matches."""
    hold_events()
    rate_since(datetime.fromtimestamp(0, UTC))
    DayTally.objects.all().delete()
    # A match whose ending is still to be handled will be tallied then.
    unhandled = Event.objects.filter(match=OuterRef("pk"), kind=Event.Kind.MATCH_ENDED)
    tallies = tally_whole(played_here().filter(~Exists(unhandled), ended_at__isnull=False))
    DayTally.objects.bulk_create(
        DayTally(day=day, with_bots=with_bots, counts=vars(tally))
        for (day, with_bots), tally in tallies.items()
    )
