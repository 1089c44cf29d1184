"""The state message. Cards reach it only through the engine's view of one seat."""

from datetime import datetime, timedelta
from typing import Any

import orjson
from django.urls import reverse
from django.utils import timezone, translation

from games.engine.cards import names_in
from games.models import Invitation
from games.models.matches import Rated, Status
from games.models.seats import name_of, picture_of, told_apart
from games.table.presentation import describe_face, describe_play
from games.table.state import PAUSES, Seat, Table

_UNDEALT: dict[str, Any] = {
    **dict.fromkeys(("plays", "round", "rounds"), 0),
    **dict.fromkeys(("dealer", "last_trick", "leftovers", "sheet"), None),
    **dict.fromkeys(("table", "counts", "recent"), ()),
}

PLAYS_SHOWN = 24


def encode(message: dict[str, Any]) -> str:
    return orjson.dumps(message).decode()


def shared_state(table: Table, language: str) -> str:
    """What everybody at the table is sent, as JSON."""
    options, now = table.options, timezone.now()
    names = told_apart([_name(seat, language) for seat in table.seats])
    seats = {
        seat.number: _describe_seat(table, seat, name, now)
        for seat, name in zip(table.seats, names, strict=True)
    }
    state = {
        "type": "state",
        "version": table.version,
        "status": Status.ABANDONED if table.is_drawn else table.status,
        "drawn": table.is_drawn,
        "deal": table.deal_number,
        "turn": table.turn,
        "totals": table.totals,
        "winner": table.winner,
        "ended": table.ended,
        "resigned_seat": table.resigned_seat,
        "paused_by": table.paused_by,
        "seats": [seats.get(number) for number in range(options.seat_count)],
        "rules": {
            "target": options.target,
            "must_capture": options.must_capture,
            "turn_seconds": options.turn_seconds,
            "days_per_move": options.days_per_move,
            "daily": table.format.shares_its_deck,
            "hints": options.hints_allowed,
            "pauses": not table.format.no_pauses,
            "in_one_sitting": table.format.waits_at_score_sheet,
        },
        "may_be_rated": not table.unrated_because,
        "overdue": [seat.number for seat in table.overdue],
        **_describe_deal(table),
        **(_describe_ending(table, language) if table.is_over else {}),
    }
    return encode(state)


def whole_state(shared: str, table: Table, player_id: int) -> str:
    """The shared state, with what this one visitor is sent besides."""
    seat = table.seat_of(player_id)
    own_first = sorted(table.seats, key=lambda each: bool(each.companion_of))
    occupied = next((each.number for each in own_first if each.login_id == player_id), None)
    view = table.deal.view(seat.number) if seat and table.deal else None
    to_play = view and table.turn is not None
    own: dict[str, Any] = {
        "seat": seat.number if seat else None,
        "own_seats": [each.number for each in table.seats_of(player_id)],
        "shared_device": any(each.companion_of == player_id for each in table.seats),
        "has_played": occupied is not None,
        "occupied_seat": occupied,
        "hand": names_in(view.hand) if view else [],
        "legal": [str(move) for move in view.legal_moves()] if view and to_play else [],
        "seconds_left": _seconds_left(table),
        "rematch": _rematch_address(table, occupied),
    }
    if claims := table.claims_of(player_id):
        own["claims"] = claims
    if table.rematch and occupied is not None:
        own["rematch_seated"] = table.rematch.answers[occupied] == "seated"
    if seat and seat.played_for:
        own["played_for_you"] = _describe_played_for(seat)
    if not table.format.waits_at_score_sheet and (readers := table.sheets_of(player_id)):
        own["sheet_read"] = (seat or readers[0]).ready_after
    if seat and table.limits_pauses:
        own["pauses_left"] = PAUSES - seat.pauses
    if table.status == Status.PAUSED and table.due_at:
        own["pause_seconds_left"] = _seconds(table.due_at - timezone.now())
    if seat and table.deal and table.options.open_hands:
        hands = {s.number: table.deal.view(s.number).hand for s in table.seats_of(player_id)}
        own["open_hands"] = {str(number): names_in(hand) for number, hand in hands.items()}
    # Two objects joined as text, so that the large one is encoded once for the whole table.
    return f"{shared[:-1]},{encode(own)[1:]}"


def _describe_deal(table: Table) -> dict[str, Any]:
    if table.deal is None:
        return _UNDEALT
    view, made_by = table.deal.view(None), table.made_by
    numbers = range(1, len(made_by) + 1)[-2 * view.plays_in_a_round :]
    recent = [describe_play(view, number, made_by[number - 1]) for number in numbers]
    return describe_face(view) | {"recent": recent}


def _describe_ending(table: Table, language: str) -> dict[str, Any]:
    with translation.override(language):
        words = str(dict(Rated.choices).get(table.rated, ""))
    offer = table.rematch if table.rematch and table.rematch.status != "off" else None
    answers = list(enumerate(offer.answers if offer else ()))
    closed = table.status == Status.ABANDONED
    return {
        # Null for the moment that it takes to settle.
        "rating": {"rated": table.rated == Rated.YES, "words": words} if table.rated else None,
        "can_rematch": all(any(s.occupant) for s in table.seats) and not table.format.no_rematch,
        "overdue": [s.number for s in table.seats if closed and table.is_overdue(s)],
        "rematch_by": offer and offer.by,
        "rematch_status": table.rematch and table.rematch.status,
        "rematch_declined": [seat for seat, said in answers if said == Invitation.Outcome.DECLINED],
        "rematch_awaits": [seat for seat, answer in answers if answer == Invitation.Outcome.OPEN],
    }


def _rematch_address(table: Table, seat: int | None) -> str | None:
    """None too for someone who is to hear of it only after a parent's yes."""
    if not (offer := table.rematch) or offer.status == "off":
        return None
    is_held = seat is not None and offer.answers[seat] == Invitation.Outcome.HELD
    return None if is_held else reverse("match", args=[offer.code])


def _describe_seat(table: Table, seat: Seat, name: str, now: datetime) -> dict[str, Any]:
    person, bot, _label, portrait = seat.occupant
    back = seat.away_until if table.format.heeds_absence and not table.is_over else None
    return {
        **({"away_until": back.isoformat()} if back and back > now else {}),
        "number": seat.number,
        "name": name,
        "picture": picture_of(person, bot, portrait),
        "bot": bool(bot),
        "companion": bool(seat.companion_of),
        "presence": table.presence(seat, now),
        "idle": table.is_idle(seat, now),
        "stand_in": seat.stand_in,
        "resigned": seat.resigned,
        "forfeited": table.forfeited(seat),
        "place": seat.place,
        "withdrawn": seat.withdrawn,
        "ready": table.is_ready(seat),
        "will_wait": seat.will_wait,
    }


def _describe_played_for(seat: Seat) -> dict[str, Any]:
    makers = [by for _move, by in seat.played_for]
    return {
        "clock": makers.count("clock"),
        "stand_in": makers.count("stand_in"),
        **({"forced": makers.count("forced")} if "forced" in makers else {}),
        "latest": [{"move": move, "by": by} for move, by in seat.played_for[-PLAYS_SHOWN:]],
    }


def _name(seat: Seat, language: str) -> str:
    if person := seat.occupant.person:
        return person.username
    with translation.override(language):
        return name_of(None, seat.occupant.bot, seat.occupant.label)


def _seconds_left(table: Table) -> float | None:
    left = table.time_left(timezone.now()) if table.awaited else None
    return None if left is None else _seconds(left)


def _seconds(left: timedelta) -> float:
    return round(max(left.total_seconds(), 0), 1)
