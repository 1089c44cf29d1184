"""When a player steps away: pausing, standing in and resigning."""

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.engine.rules import seat_after
from games.models import Seat, Status
from games.models.matches import UNDER_WAY
from games.refusals import Refusal
from games.snapshot import Snapshot

from .changes import changing, commit, next_due, own_seat
from .deals import carry_on
from .endings import end_match


def pause(match_id: int, player_id: int) -> None:
    with changing(match_id) as now:
        _seat_in_play(now, player_id)
        match = now.match
        if match.status != Status.PAUSED:
            match.paused_with = match.time_left
            match.status, match.due_at = Status.PAUSED, None
            commit(now)


def resume(match_id: int, player_id: int) -> None:
    with changing(match_id) as now:
        _seat_in_play(now, player_id)
        match, moment = now.match, timezone.now()
        if match.status == Status.PAUSED:
            match.status = Status.DEAL_OVER if now.deal and now.deal.is_over else Status.PLAYING
            left, match.paused_with = match.paused_with, None
            match.due_at = next_due(now, moment) if left is None else moment + left
            carry_on(now)


def stand_in(match_id: int, player_id: int) -> None:
    """Bots take the seats of all who are gone, until they come back."""
    with changing(match_id) as now:
        asking = _seat_in_play(now, player_id)
        others = [seat for seat in now.seats if seat != asking and not seat.played_by_bot]
        gone = [seat for seat in others if now.presence_of(seat) == "gone"]
        if not gone:
            raise Refusal(_("A bot can stand in only for someone who has been gone two minutes."))
        for seat in gone:
            seat.stand_in = True
        _hand_over(now, gone)


def take_back(now: Snapshot, seat: Seat) -> Snapshot:
    seat.stand_in = False
    return _hand_over(now, [seat])


def resign(match_id: int, player_id: int) -> None:
    with changing(match_id) as now:
        give_up(now, _seat_in_play(now, player_id))


def give_up(now: Snapshot, seat: Seat) -> None:
    seat.resigned = True
    seat.save(update_fields=["resigned"])
    if now.match.seat_count == 2:
        end_match(now.match, winner=seat_after(seat.number, 2), resigned_seat=seat.number)
    elif all(other.bot or other.resigned for other in now.seats):
        end_match(now.match, winner=None)
    _hand_over(now, [seat])


def _hand_over(now: Snapshot, seats: list[Seat]) -> Snapshot:
    """Commits a change in who plays these seats."""
    Seat.objects.bulk_update(seats, ["stand_in"])
    turn = now.deal.turn if now.deal else None
    # At a score sheet that had nobody to wait for, a returning player needs time to read it.
    new_turn = any(seat.number == turn for seat in seats) or now.awaited == seats
    if new_turn:
        now.match.paused_with = None
    return carry_on(now, new_turn=new_turn)


def _seat_in_play(now: Snapshot, player_id: int) -> Seat:
    seat = own_seat(now, player_id)
    if now.match.status not in UNDER_WAY:
        raise Refusal(_("This match is not being played."))
    return seat
