"""From rows back to the engine. The live table, the replay and verify_replays all start here."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Prefetch

from games import engine
from games.engine.record import Record
from games.models import Deal, Match, Play


def rebuild(match: Match, deal: Deal, plays: Iterable[Play]) -> list[engine.Deal]:
    """Every moment of a deal so far: the one at index n comes after n plays."""
    deck = engine.parse_cards(deal.deck)
    moments = [
        engine.Deal.start(deck, match.seat_count, deal.dealer, match.rules, deal.totals_before)
    ]
    for play in plays:
        moments.append(moments[-1].play(play.move))
    return moments


class FinishedDeal(NamedTuple):
    row: Deal
    plays: list[Play]
    moments: list[engine.Deal]


def finished_deals(match: Match) -> list[FinishedDeal]:
    """The deals that hold no secret any more, in two queries."""
    plays = Prefetch("plays", Play.objects.defer("played_at"))
    rows = match.deals.exclude(finished_at=None).prefetch_related(plays)
    return [
        FinishedDeal(row, list(row.plays.all()), rebuild(match, row, row.plays.all()))
        for row in rows
    ]


def record_of(match: Match) -> Record:
    return Record(
        players=tuple(_names_by_seat(match)),
        rules=match.rules,
        deals=tuple(deal.moments[-1] for deal in finished_deals(match)),
        ended=match.ended,
        resigned_seat=match.resigned_seat,
    )


def _names_by_seat(match: Match) -> Iterable[str | None]:
    names = {seat.number: seat.known_name for seat in match.seats.select_related("player")}
    return map(names.get, range(match.seat_count))
