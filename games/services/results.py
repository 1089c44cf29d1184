"""What a match's end changes outside the match."""

from datetime import UTC, datetime

from django.db import transaction

from games.models import DayTally, Match
from games.stats.tally import tally_whole
from games.stats.terms import played_here

from .queues import wait_in_line
from .ratings import rate_since, rated_matches


def record_result(match: Match) -> None:
    """Runs once for each match played here, in the transaction that ends it."""
    match.invitations.all().delete()
    if not (match.started_at and match.ended_at):
        return
    tallies = tally_whole(Match.objects.filter(pk=match.pk))
    wait_in_line("results")
    for (day, with_bots), tally in tallies.items():
        row, _made = DayTally.objects.get_or_create(day=day, with_bots=with_bots)
        tally.add(row.counts)
        row.counts = vars(tally)
        row.save(update_fields=["counts"])
    if rated_matches().filter(pk=match.pk).exists():
        rate_since(match.ended_at)


@transaction.atomic
def rebuild_results() -> None:
    """Makes every rating and every day's tally again, from the matches."""
    wait_in_line("results")
    rate_since(datetime.fromtimestamp(0, UTC))
    DayTally.objects.all().delete()
    tallies = tally_whole(played_here().filter(ended_at__isnull=False))
    DayTally.objects.bulk_create(
        DayTally(day=day, with_bots=with_bots, counts=vars(tally))
        for (day, with_bots), tally in tallies.items()
    )
