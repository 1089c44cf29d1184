"""The acts of stepping away and coming back: pauses, sockets, stand-ins and resigning."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from games.engine.rules import seat_after
from games.models.matches import UNDER_WAY, Status
from players.policy import Person, may_watch

from .decide import Act, Context
from .flow import advance, carry_on, end_match, next_due, own_seat
from .refusals import Refusal
from .state import STAND_IN, Controller, Seat, Table


@dataclass(frozen=True)
class SeatAct(Act):
    player_id: int

    def seat_in_play(self, table: Table) -> Seat:
        seat = own_seat(table, self.player_id)
        if table.status not in UNDER_WAY:
            raise Refusal(_("This match is not being played."))
        return seat


class Pause(SeatAct):
    def apply(self, table: Table, context: Context) -> Table:
        seat = self.seat_in_play(table)
        if table.status == Status.PAUSED:
            return table
        left = table.time_left(context.now)
        paused = table._replace(status=Status.PAUSED, paused_with=left, paused_by=seat.number)
        return advance(paused, context, new_turn=True)


class Resume(SeatAct):
    def apply(self, table: Table, context: Context) -> Table:
        self.seat_in_play(table)
        if table.status != Status.PAUSED:
            return table
        status = Status.DEAL_OVER if table.deal and table.deal.is_over else Status.PLAYING
        going = table._replace(status=status, paused_with=None, paused_by=None)
        left = table.paused_with
        due_at = next_due(going, context) if left is None else context.now + left
        return carry_on(going._replace(due_at=due_at), context)


class StandIn(SeatAct):
    """Bots take the seats of all who are gone, until they come back."""

    def apply(self, table: Table, context: Context) -> Table:
        asking = self.seat_in_play(table)
        gone = [
            seat._replace(controller=seat.controller._replace(bot=STAND_IN))
            for seat in table.seats
            if seat != asking and not seat.controller.bot and seat.presence(context.now) == "gone"
        ]
        if not gone:
            raise Refusal(_("A bot can stand in only for someone who has been gone two minutes."))
        return _hand_over(table, gone, context)


class Resign(SeatAct):
    def apply(self, table: Table, context: Context) -> Table:
        seat = self.seat_in_play(table)._replace(resigned=True, controller=Controller(bot=STAND_IN))
        table = table.with_seats(seat)
        if table.paused_by == seat.number:
            table = table._replace(paused_by=None)
        if len(table.seats) == 2:
            table = end_match(table, context, winner=seat_after(seat.number, 2))
            table = table._replace(resigned_seat=seat.number)
        elif not any(other.controller.player_id for other in table.seats):
            table = end_match(table, context, winner=None)
        return _hand_over(table, [seat], context)


@dataclass(frozen=True)
class Arrive(Act):
    """A socket opens. A player takes their seat back from a stand-in."""

    visitor: Person

    def apply(self, table: Table, context: Context) -> Table:
        if not may_see(table, self.visitor):
            raise Refusal(_("This match is private."))
        seat = table.seat_of(self.visitor.pk)
        back = [each._replace(connected=True) for each in _attended_by(table, self.visitor.pk)]
        if back:
            table = table.with_seats(*back)._replace(revision=table.revision + 1)
        if seat and seat.stand_in and not table.is_over:
            seat = seat._replace(connected=True, controller=Controller(self.visitor.pk))
            return _hand_over(table, [seat], context)
        return table


@dataclass(frozen=True)
class Depart(Act):
    """A player's last socket at this table has closed."""

    player_id: int
    works_on_damaged = True

    def apply(self, table: Table, context: Context) -> Table:
        seats = _attended_by(table, self.player_id)
        left = [seat._replace(connected=False, left_at=context.now) for seat in seats]
        return table.with_seats(*left)._replace(revision=table.revision + 1) if left else table


def may_see(table: Table, visitor: Person) -> bool:
    return bool(table.seat_of(visitor.pk)) or may_watch(table.people, visitor)


def _attended_by(table: Table, player_id: int) -> list[Seat]:
    return [seat for seat in table.seats if seat.attendant == player_id]


def _hand_over(table: Table, seats: list[Seat], context: Context) -> Table:
    """Other controllers take these seats."""
    table = table.with_seats(*seats)
    turn = table.deal.turn if table.deal else None
    # At a score sheet that had nobody to wait for, a returning player needs time to read it.
    new_turn = any(seat.number == turn for seat in seats) or table.awaited == seats
    if new_turn:
        table = table._replace(paused_with=None)
    return carry_on(table, context, new_turn=new_turn)
