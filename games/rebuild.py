"""From rows back to the engine. The live table, the replay and verify_replays all start here."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from games import engine
from games.engine.record import Record
from games.models import Deal, Match, Play


def rebuild(match: Match, deal: Deal, plays: Iterable[str]) -> list[engine.Deal]:
    """Every moment of a deal so far, from its stored plays. Index n comes after n of them."""
    deck = engine.parse_cards(deal.deck)
    moments = [
        engine.Deal.start(deck, match.seat_count, deal.dealer, match.rules, deal.totals_before)
    ]
    for play in plays:
        moments.append(moments[-1].play(engine.parse_move(play)))
    return moments


class FinishedDeal(NamedTuple):
    row: Deal
    made_by: list[str]
    moments: list[engine.Deal]


def finished_deals(match: Match) -> list[FinishedDeal]:
    """The deals that hold no secret any more, in two queries."""
    rows = list(match.deals.exclude(finished_at=None))
    moves, makers = defaultdict(list), defaultdict(list)
    for deal, move, by in Play.objects.filter(deal__in=rows).values_list(
        "deal", "notation", "made_by"
    ):
        moves[deal].append(move)
        makers[deal].append(by)
    return [FinishedDeal(row, makers[row.pk], rebuild(match, row, moves[row.pk])) for row in rows]


def record_of(match: Match) -> Record:
    seats = match.seats.select_related("player")
    names = {seat.number: seat.known_name for seat in seats}
    resigned = (seat.number for seat in seats if seat.resigned)
    return Record(
        players=tuple(map(names.get, range(match.seat_count))),
        rules=match.rules,
        deals=tuple(deal.moments[-1] for deal in finished_deals(match)),
        ended=match.ended,
        resigned_seat=match.resigned_seat,
        resigned_seats=tuple(seat for seat in resigned if seat != match.resigned_seat),
    )
