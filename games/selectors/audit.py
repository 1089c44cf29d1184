"""Proves that what is stored about a match is what its decks and plays give."""

from collections.abc import Iterable, Iterator

from games import engine
from games.engine.record import Record
from games.engine.rules import seat_after
from games.engine.scoring import Score
from games.models import Deal, Match, Status, Trick
from games.rebuild import rebuild

# What the engine raises when a row holds something that no play could have put there.
_NONSENSE = (ValueError, TypeError, LookupError)


def differences(match_id: int) -> list[str]:
    """Reads again if the match moved meanwhile, so it can run while people play."""
    matches = Match.objects.filter(pk=match_id)
    while match := matches.first():
        try:
            found = list(_in_match(match))
        except _NONSENSE as error:
            found = [f"it does not replay: {error}"]
        if not found or matches.filter(version=match.version).exists():
            return found
    return []


def _in_match(match: Match) -> Iterator[str]:
    deals: list[engine.Deal] = []
    rows = match.deals.prefetch_related("plays", "tricks", "scores__seat")
    for number, row in enumerate(rows, start=1):
        try:
            deal = rebuild(match, row, (play.notation for play in row.plays.all()))[-1]
        except _NONSENSE as error:
            yield f"deal {row.number} does not replay: {error}"
            return
        if row.number != number or not _follows(deal, deals[-1] if deals else None):
            yield f"deal {row.number} does not follow from the one before"
        yield from (f"deal {row.number}: the {part} differ" for part in _in_deal(row, deal))
        deals.append(deal)

    finished = tuple(deal for deal in deals if deal.is_over)
    names = (None,) * match.seat_count
    record = Record(names, match.rules, finished, match.ended, match.resigned_seat)
    if match.totals != list(record.totals):
        yield f"the totals are stored as {match.totals}, but replay as {list(record.totals)}"
    if match.winner != record.winner:
        yield f"the winner is stored as {match.winner}, but replays as {record.winner}"
    last_is_over = deals[-1].is_over if deals else None
    if last_is_over is not {Status.PLAYING: False, Status.DEAL_OVER: True}.get(
        Status(match.status), last_is_over
    ):
        yield f"the status {match.status} does not fit the last deal"


def _follows(deal: engine.Deal, before: engine.Deal | None) -> bool:
    if before is None:
        return not any(deal.totals)
    return (
        before.is_over
        and before.match_winner() is None
        and deal.totals == before.running_totals()
        and deal.dealer == seat_after(before.dealer, deal.players)
    )


def _in_deal(row: Deal, deal: engine.Deal) -> Iterator[str]:
    turns = [(number, deal.seat_of_play(number)) for number in range(1, len(deal.moves) + 1)]
    if [(play.number, play.seat) for play in row.plays.all()] != turns:
        yield "plays"
    if _listed(row.tricks.all()) != _listed(Trick.of(row, trick) for trick in deal.tricks):
        yield "tricks"
    stored = {
        line.seat.number: (Score(*(getattr(line, field) for field in Score._fields)), line.points)
        for line in row.scores.all()
    }
    scores = deal.scores() if deal.is_over else ()
    expected = {seat: (score, score.points) for seat, score in enumerate(scores)}
    if stored != expected or deal.is_over != (row.finished_at is not None):
        yield "scores"


def _listed(tricks: Iterable[Trick]) -> list[tuple[int, int, str, str]]:
    return sorted((trick.play_number, trick.seat, trick.kind, trick.cards) for trick in tricks)
