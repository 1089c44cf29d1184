"""The state message. Cards reach it only through the engine's view of one seat."""

from datetime import datetime
from typing import Any

from django.urls import reverse
from django.utils import timezone

from games.engine.cards import names_in
from games.models import Seat
from games.presentation import describe_face, describe_play
from games.snapshot import Snapshot

_UNDEALT: dict[str, Any] = {
    **dict.fromkeys(("plays", "round", "rounds"), 0),
    **dict.fromkeys(("dealer", "last_trick", "leftovers", "sheet"), None),
    **dict.fromkeys(("table", "counts", "recent"), ()),
}


def shared_state(snapshot: Snapshot) -> dict[str, Any]:
    """What everybody at the table is sent, in the active language."""
    match, now = snapshot.match, timezone.now()
    seats = {seat.number: _describe_seat(snapshot, seat, now) for seat in snapshot.seats}
    return {
        "type": "state",
        "version": match.version,
        "status": match.status,
        "deal": snapshot.deal_number,
        "turn": snapshot.turn,
        "totals": match.totals,
        "winner": match.winner,
        "ended": match.ended,
        "resigned_seat": match.resigned_seat,
        "paused_by": match.paused_by,
        "seats": [seats.get(number) for number in range(match.seat_count)],
        "rules": {
            "target": match.target,
            "must_capture": match.must_capture,
            "turn_seconds": match.turn_seconds,
            "hints": match.hints_allowed,
        },
        "rematch": reverse("match", args=[match.rematch_code]) if match.rematch_code else None,
        **_describe_deal(snapshot),
    }


def own_state(snapshot: Snapshot, player_id: int) -> dict[str, Any]:
    """What one visitor is sent besides."""
    seat = snapshot.seat_of(player_id)
    view = snapshot.deal.view(seat.number) if seat and snapshot.deal else None
    to_play = view and snapshot.turn is not None
    return {
        "seat": seat.number if seat else None,
        "has_played": any(person.pk == player_id for person in snapshot.people),
        "hand": names_in(view.hand) if view else [],
        "legal": [str(move) for move in view.legal_moves()] if view and to_play else [],
        "seconds_left": _seconds_left(snapshot),
    }


def _describe_deal(snapshot: Snapshot) -> dict[str, Any]:
    if snapshot.deal is None:
        return _UNDEALT
    view = snapshot.deal.view(None)
    numbered = list(enumerate(snapshot.made_by, start=1))[-2 * view.plays_in_a_round :]
    recent = [describe_play(view, number, made_by) for number, made_by in numbered]
    return describe_face(view) | {"recent": recent}


def _describe_seat(snapshot: Snapshot, seat: Seat, now: datetime) -> dict[str, Any]:
    return {
        "name": seat.name,
        "picture": seat.picture,
        "bot": bool(seat.bot),
        "presence": snapshot.presence_of(seat, now),
        "stand_in": seat.stand_in,
        "resigned": seat.resigned,
        "ready": snapshot.is_ready(seat),
    }


def _seconds_left(snapshot: Snapshot) -> float | None:
    match = snapshot.match
    left = match.time_left if match.turn_seconds and snapshot.awaited else None
    return None if left is None else round(max(left.total_seconds(), 0), 1)
