"""When a player steps away: pausing, standing in and resigning."""

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.engine.rules import seat_after
from games.models import Seat, Status
from games.models.matches import UNDER_WAY
from games.refusals import Refusal
from games.snapshot import Snapshot

from .changes import changing, next_due, own_seat, save_change
from .deals import carry_on
from .endings import end_match


def pause(match_id: int, player_id: int) -> None:
    with changing(match_id) as current:
        seat, match = _seat_in_play(current, player_id), current.match
        if match.status != Status.PAUSED:
            match.paused_with, match.paused_by = match.time_left, seat.number
            match.status, match.due_at = Status.PAUSED, None
            save_change(current)


def resume(match_id: int, player_id: int) -> None:
    with changing(match_id) as current:
        _seat_in_play(current, player_id)
        match, now = current.match, timezone.now()
        if match.status == Status.PAUSED:
            match.status = (
                Status.DEAL_OVER if current.deal and current.deal.is_over else Status.PLAYING
            )
            left, match.paused_with, match.paused_by = match.paused_with, None, None
            match.due_at = next_due(current, now) if left is None else now + left
            carry_on(current)


def stand_in(match_id: int, player_id: int) -> None:
    """Bots take the seats of all who are gone, until they come back."""
    with changing(match_id) as current:
        asking = _seat_in_play(current, player_id)
        others = [seat for seat in current.seats if seat != asking and not seat.played_by_bot]
        gone = [seat for seat in others if current.presence_of(seat) == "gone"]
        if not gone:
            raise Refusal(_("A bot can stand in only for someone who has been gone two minutes."))
        for seat in gone:
            seat.stand_in = True
        _hand_over(current, gone)


def take_back(current: Snapshot, seat: Seat) -> Snapshot:
    seat.stand_in = False
    return _hand_over(current, [seat])


def resign(match_id: int, player_id: int) -> None:
    with changing(match_id) as current:
        give_up(current, _seat_in_play(current, player_id))


def give_up(current: Snapshot, seat: Seat) -> None:
    seat.resigned = True
    seat.save(update_fields=["resigned"])
    if current.match.paused_by == seat.number:
        current.match.paused_by = None
    if current.match.seat_count == 2:
        end_match(current.match, winner=seat_after(seat.number, 2), resigned_seat=seat.number)
    elif all(other.bot or other.resigned for other in current.seats):
        end_match(current.match, winner=None)
    _hand_over(current, [seat])


def _hand_over(current: Snapshot, seats: list[Seat]) -> Snapshot:
    """Saves a change in who plays these seats."""
    Seat.objects.bulk_update(seats, ["stand_in"])
    turn = current.deal.turn if current.deal else None
    # At a score sheet that had nobody to wait for, a returning player needs time to read it.
    new_turn = any(seat.number == turn for seat in seats) or current.awaited == seats
    if new_turn:
        current.match.paused_with = None
    return carry_on(current, new_turn=new_turn)


def _seat_in_play(current: Snapshot, player_id: int) -> Seat:
    seat = own_seat(current, player_id)
    if current.match.status not in UNDER_WAY:
        raise Refusal(_("This match is not being played."))
    return seat
