"""The state message. Cards reach it only through the engine's view of one seat."""

import json
from datetime import datetime
from typing import Any

from django.urls import reverse
from django.utils import timezone, translation

from games.engine.cards import names_in
from games.models.matches import ending_of, name_of, picture_of
from games.table.presentation import describe_face, describe_play
from games.table.state import Seat, Table

_UNDEALT: dict[str, Any] = {
    **dict.fromkeys(("plays", "round", "rounds"), 0),
    **dict.fromkeys(("dealer", "last_trick", "leftovers", "sheet"), None),
    **dict.fromkeys(("table", "counts", "recent"), ()),
}

encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def shared_state(table: Table, language: str) -> str:
    """What everybody at the table is sent, as JSON."""
    options, now = table.options, timezone.now()
    seats = {seat.number: _describe_seat(table, seat, now, language) for seat in table.seats}
    state = {
        "type": "state",
        "version": table.version,
        "status": table.status,
        "deal": table.deal_number,
        "turn": table.turn,
        "totals": table.totals,
        "winner": table.winner,
        "ended": ending_of(table.status, table.resigned_seat),
        "resigned_seat": table.resigned_seat,
        "paused_by": table.paused_by,
        "seats": [seats.get(number) for number in range(options.seat_count)],
        "rules": {
            "target": options.target,
            "must_capture": options.must_capture,
            "turn_seconds": options.turn_seconds,
            "hints": options.hints_allowed,
        },
        "rematch": reverse("match", args=[table.rematch_code]) if table.rematch_code else None,
        **_describe_deal(table),
    }
    return encode(state)


def whole_state(shared: str, table: Table, player_id: int) -> str:
    """The shared state, with what this one visitor is sent besides."""
    seat = table.seat_of(player_id)
    view = table.deal.view(seat.number) if seat and table.deal else None
    to_play = view and table.turn is not None
    own = {
        "seat": seat.number if seat else None,
        "has_played": any(person.pk == player_id for person in table.people),
        "hand": names_in(view.hand) if view else [],
        "legal": [str(move) for move in view.legal_moves()] if view and to_play else [],
        "seconds_left": _seconds_left(table),
    }
    # Two objects joined as text, so that the large one is encoded once for the whole table.
    return f"{shared[:-1]},{encode(own)[1:]}"


def _describe_deal(table: Table) -> dict[str, Any]:
    if table.deal is None:
        return _UNDEALT
    view = table.deal.view(None)
    numbered = list(enumerate(table.made_by, start=1))[-2 * view.plays_in_a_round :]
    recent = [describe_play(view, number, made_by) for number, made_by in numbered]
    return describe_face(view) | {"recent": recent}


def _describe_seat(table: Table, seat: Seat, now: datetime, language: str) -> dict[str, Any]:
    person, bot, label = seat.occupant
    return {
        "name": person.username if person else _translated_name(bot, label, language),
        "picture": picture_of(person, bot),
        "bot": bool(bot),
        "presence": seat.presence(now),
        "stand_in": seat.stand_in,
        "resigned": seat.resigned,
        "ready": table.is_ready(seat),
    }


def _translated_name(bot: str, label: str, language: str) -> str:
    with translation.override(language):
        return name_of(None, bot, label)


def _seconds_left(table: Table) -> float | None:
    timed = table.options.turn_seconds and table.awaited
    left = table.time_left(timezone.now()) if timed else None
    return None if left is None else round(max(left.total_seconds(), 0), 1)
