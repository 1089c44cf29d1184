"""Dealing, scoring, and the wait at the score sheet between the two."""

import secrets
from collections.abc import Sequence
from dataclasses import replace

from django.utils import timezone

from games import engine
from games.engine.cards import DECK, Card
from games.engine.notation import format_cards
from games.engine.rules import seat_after
from games.models import Deal, DealScore, Seat, Status
from games.rebuild import rebuild
from games.snapshot import Snapshot

from .changes import changing, own_seat, save_change

chance = secrets.SystemRandom()


def shuffled_deck() -> list[Card]:
    return chance.sample(DECK, len(DECK))


def deal_next(current: Snapshot) -> Snapshot:
    match, previous, seats = current.match, current.deal_row, current.match.seat_count
    row = match.deals.create(
        number=previous.number + 1 if previous else 1,
        dealer=seat_after(previous.dealer, seats) if previous else chance.randrange(seats),
        deck=format_cards(shuffled_deck()),
        totals_before=match.totals,
    )
    match.status = Status.PLAYING
    match.started_at = match.started_at or timezone.now()
    (deal,) = rebuild(match, row, plays=())
    return save_change(replace(current, deal_row=row, deal=deal, made_by=()), new_turn=True)


def score_rows(row: Deal, deal: engine.Deal, seats: Sequence[Seat]) -> list[DealScore]:
    return [
        DealScore(deal_id=row.pk, seat_id=seat.pk, points=score.points, **score._asdict())
        for seat, score in zip(seats, deal.scores(), strict=True)
    ]


def ready(seen: Snapshot, player_id: int, deal_number: int) -> None:
    with changing(seen.match.pk, seen) as current:
        seat = own_seat(current, player_id)
        on_its_sheet = current.deal and current.deal.is_over and deal_number == current.deal_number
        if current.match.is_over or not on_its_sheet or current.is_ready(seat):
            return
        seat.ready_after = deal_number
        seat.save(update_fields=["ready_after"])
        carry_on(current)


def carry_on(current: Snapshot, *, new_turn: bool = False) -> Snapshot:
    """Saves a change, dealing again if it left the score sheet with nobody to wait for."""
    if current.match.status == Status.DEAL_OVER and not current.awaited:
        return deal_next(current)
    return save_change(current, new_turn=new_turn)


def close_sheet(seen: Snapshot) -> None:
    """The score sheet's time is up."""
    with changing(seen.match.pk, seen) as current:
        if current.match.version == seen.match.version:
            deal_next(current)
