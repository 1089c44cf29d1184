"""A match at one version, with all that the live table needs to show it and to judge a play."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Literal

from django.utils import timezone

from games import engine
from games.models import Deal, Match, Seat, Status
from games.rebuild import rebuild
from players.models import Player

GONE_AFTER = timedelta(minutes=2)

Presence = Literal["here", "away", "gone"]
Stamp = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Snapshot:
    """Once announced it is shared between threads, so nobody changes the rows inside it."""

    match: Match
    seats: tuple[Seat, ...]
    visitors: frozenset[int]
    deal_row: Deal | None = None
    deal: engine.Deal | None = None
    made_by: tuple[str, ...] = ()

    @property
    def stamp(self) -> Stamp:
        return self.match.version, self.match.attendance

    @property
    def deal_number(self) -> int:
        return self.deal_row.number if self.deal_row else 0

    @property
    def turn(self) -> int | None:
        return self.deal.turn if self.deal and self.match.status == Status.PLAYING else None

    @property
    def free_seats(self) -> list[int]:
        taken = {seat.number for seat in self.seats}
        return [number for number in range(self.match.seat_count) if number not in taken]

    @property
    def people(self) -> list[Player]:
        return [seat.player for seat in self.seats if seat.player]

    def seat_of(self, player_id: int | None) -> Seat | None:
        """The seat that this player may act for."""
        seats = (seat for seat in self.seats if seat.player_id and not seat.resigned)
        return next((seat for seat in seats if seat.player_id == player_id), None)

    def is_ready(self, seat: Seat) -> bool:
        return seat.played_by_bot or seat.ready_after >= self.deal_number

    @property
    def awaited(self) -> list[Seat]:
        """The people whose play, or whose reading of the score sheet, the match waits for."""
        if self.deal is None:
            return []
        if self.deal.turn is None:
            return [seat for seat in self.seats if not self.is_ready(seat)]
        seat = self.seats[self.deal.turn]
        return [] if seat.played_by_bot else [seat]

    def presence_of(self, seat: Seat, now: datetime | None = None) -> Presence:
        if seat.bot or seat.player_id in self.visitors:
            return "here"
        return "gone" if (now or timezone.now()) - seat.left_at >= GONE_AFTER else "away"


def snapshot_of(match: Match, earlier: Snapshot | None = None) -> Snapshot:
    """For a caller who holds the match's lock, so that the rows cannot move while they are read.

    An ``earlier`` snapshot saves replaying the deal, where that cannot have changed since.
    """
    seats = tuple(match.seats.select_related("player"))
    visitors = frozenset(match.visits.values_list("player", flat=True))
    if earlier and earlier.match.version == match.version:
        return replace(earlier, match=match, seats=seats, visitors=visitors)
    row = match.deals.last()
    if row is None:
        return Snapshot(match, seats, visitors)
    if earlier and earlier.deal_row == row and earlier.deal and earlier.deal.is_over:
        return replace(earlier, match=match, seats=seats, visitors=visitors)
    plays = list(row.plays.values_list("notation", "made_by"))
    deal = rebuild(match, row, (move for move, _by in plays))[-1]
    return Snapshot(match, seats, visitors, row, deal, tuple(by for _move, by in plays))


def read_stamp(code: str) -> Stamp | None:
    return Match.objects.filter(code=code).values_list("version", "attendance").first()


def read_snapshot(code: str) -> Snapshot | None:
    """Takes no lock, and so reads again if the match changed half-way through."""
    matches = Match.objects.filter(code=code)
    while match := matches.first():
        snapshot = snapshot_of(match)
        if matches.filter(version=match.version).exists():
            return snapshot
    return None
