"""The acts of a deal: playing a card, taking a hint, and moving on from the score sheet."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from games import engine
from games.engine.seat_view import SeatView
from games.models import Play, Status

from .decide import Act, Context
from .flow import advance, carry_on, deal_next, end_match, own_seat
from .refusals import NotSeated, Refusal, Stale
from .state import Controller, Table


@dataclass(frozen=True)
class PlayCard(Act):
    """A person's play, made on the state with that version."""

    player_id: int
    version: int
    move: engine.Move

    def outcome(self, table: Table) -> engine.Deal:
        _check_turn(table, self.player_id, self.version)
        return _played(table, self.move)

    def apply(self, table: Table, context: Context) -> Table:
        deal, seat = self.outcome(table), own_seat(table, self.player_id)
        if seat.played_for or seat.stand_in or seat.timeouts:
            own = seat._replace(controller=Controller(self.player_id), played_for=(), timeouts=0)
            table = table.with_seats(own)
        if not table.format.waits_at_score_sheet:
            table = _with_sheets_read(table, self.player_id, table.deal_number - 1)
        return _after_play(table, deal, Play.By.PLAYER, context)


@dataclass(frozen=True)
class ServerPlay(Act):
    """A bot's play, or one that is made for a person: by the clock, or as their last card."""

    version: int
    move: engine.Move

    def apply(self, table: Table, context: Context) -> Table:
        if self.version != table.version or table.turn is None:
            raise Stale
        seat = table.seats[table.turn]
        unasked = Play.By.STAND_IN if seat.controller.bot else Play.By.CLOCK
        for_a_person = Play.By.FORCED if table.is_forced else unasked
        made_by = Play.By.BOT if seat.occupant.bot else for_a_person
        if seat.controller.player_id:
            played_for = (*seat.played_for, (str(self.move), made_by.value))
            timeouts = seat.timeouts + (made_by == Play.By.CLOCK)
            table = table.with_seats(seat._replace(played_for=played_for, timeouts=timeouts))
        return _after_play(table, _played(table, self.move), made_by, context)


@dataclass(frozen=True)
class TakeHint(Act):
    """Is stored before the hint is shown. No state shows the mark, so the version stays."""

    player_id: int
    version: int

    def view(self, table: Table) -> SeatView:
        """All that the hint may draw on."""
        _check_turn(table, self.player_id, self.version)
        if not (table.options.hints_allowed and table.format.allows_hints):
            raise Refusal(_("This match is played without hints."))
        assert table.deal
        return table.deal.view(table.turn)

    def apply(self, table: Table, context: Context) -> Table:
        self.view(table)
        return table._replace(hinted=True)


@dataclass(frozen=True)
class Ready(Act):
    player_id: int
    deal_number: int

    def apply(self, table: Table, context: Context) -> Table:
        if not table.sheets_of(self.player_id):
            raise NotSeated
        if not table.format.waits_at_score_sheet:
            # Nobody waits for it. It only stops the sheet, or the result, being shown again.
            latest = table.deal_number if table.is_over else table.deal_number - 1
            read = _with_sheets_read(table, self.player_id, min(self.deal_number, latest))
            return table if read is table else read.redrawn()
        on_its_sheet = table.deal and table.deal.is_over and self.deal_number == table.deal_number
        reading = [seat for seat in table.seats_of(self.player_id) if seat in table.awaited]
        if not (on_its_sheet and reading):
            return table
        return carry_on(_with_sheets_read(table, self.player_id, self.deal_number), context)


@dataclass(frozen=True)
class CloseSheet(Act):
    """The score sheet's time is up."""

    version: int

    def apply(self, table: Table, context: Context) -> Table:
        still_up = self.version == table.version and table.status == Status.DEAL_OVER
        return deal_next(table, context) if still_up else table


def _with_sheets_read(table: Table, player_id: int, up_to: int) -> Table:
    behind = [seat for seat in table.sheets_of(player_id) if seat.ready_after < up_to]
    return table.with_seats(*(s._replace(ready_after=up_to) for s in behind)) if behind else table


def _check_turn(table: Table, player_id: int, version: int) -> None:
    seat = own_seat(table, player_id)
    if version != table.version:
        raise Stale
    if seat.number != table.turn:
        raise Refusal(_("It is not your turn."), "not_your_turn")


def _played(table: Table, move: engine.Move) -> engine.Deal:
    assert table.deal
    try:
        return table.deal.play(move)
    except engine.IllegalMove as error:
        raise Refusal(error, "illegal_move") from None


def _after_play(table: Table, deal: engine.Deal, made_by: Play.By, context: Context) -> Table:
    table = table._replace(deal=deal, made_by=(*table.made_by, made_by.value))
    if deal.is_over:
        table = table._replace(status=Status.DEAL_OVER, totals=deal.running_totals())
        if table.format.is_over_after(deal):
            table = end_match(table, context, deal.match_winner())
    return advance(table, context, new_turn=True)
