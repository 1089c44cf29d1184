"""The steps that acts share: a new version, the next deal, the end of the match."""

from datetime import datetime, timedelta
from random import Random

from games import engine
from games.engine.cards import DECK, Card
from games.engine.rules import seat_after
from games.models import Status

from .decide import Context
from .refusals import NotSeated
from .state import Seat, Table


def own_seat(table: Table, player_id: int) -> Seat:
    if seat := table.seat_of(player_id):
        return seat
    raise NotSeated


def advance(table: Table, context: Context, *, new_turn: bool = False) -> Table:
    """The last step of each change. ``new_turn`` restarts the clock, or the bot's pause."""
    due_at = next_due(table, context) if new_turn else table.due_at
    return table._replace(version=table.version + 1, touched_at=context.now, due_at=due_at)


def next_due(table: Table, context: Context) -> datetime | None:
    if table.status not in (Status.PLAYING, Status.DEAL_OVER):
        return None
    if not table.awaited:
        return context.now + context.bot_pause
    seconds = table.options.turn_seconds
    return context.now + timedelta(seconds=seconds) if seconds else None


def carry_on(table: Table, context: Context, *, new_turn: bool = False) -> Table:
    """Advances, and deals again if the score sheet is left with nobody to wait for."""
    if table.status == Status.DEAL_OVER and not table.awaited:
        return deal_next(table, context)
    return advance(table, context, new_turn=new_turn)


def shuffled_deck(chance: Random) -> list[Card]:
    return chance.sample(DECK, len(DECK))


def deal_next(table: Table, context: Context) -> Table:
    seats, chance = table.options.seat_count, context.chance
    dealer = seat_after(table.deal.dealer, seats) if table.deal else chance.randrange(seats)
    deck = shuffled_deck(chance)
    dealt = table._replace(
        status=Status.PLAYING,
        started_at=table.started_at or context.now,
        deal=engine.Deal.start(deck, seats, dealer, table.options.rules, table.totals),
        deal_number=table.deal_number + 1,
        deal_pk=None,
        made_by=(),
    )
    return advance(dealt, context, new_turn=True)


def end_match(table: Table, context: Context, winner: int | None) -> Table:
    """With no winner, the match is abandoned."""
    status = Status.ABANDONED if winner is None else Status.FINISHED
    return table._replace(status=status, winner=winner, ended_at=context.now, due_at=None)
