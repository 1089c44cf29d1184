"""The acts that pages and jobs make on a match as a whole."""

from dataclasses import dataclass

from games.models.matches import Rated
from players.policy import rights_of

from .decide import Act, Context
from .flow import advance, deal_next, end_match
from .state import Table


class SeatsChanged(Act):
    """The waiting room has gained or lost somebody. With every seat taken, the match begins."""

    def apply(self, table: Table, context: Context) -> Table:
        full = len(table.seats) == table.options.seat_count
        if not full:
            return advance(table, context)
        # Settled now, so that signing up or moving to an account half-way changes nothing.
        if any(seat.companion_of for seat in table.seats):
            table = table._replace(rated=Rated.SHARED)
        elif not all(rights_of(person).be_rated for person in table.people):
            table = table._replace(rated=Rated.GUESTS)
        return deal_next(table, context)


class Redraw(Act):
    """A player's name, picture or family has changed, and watchers should hear of it."""

    works_on_damaged = True

    def apply(self, table: Table, context: Context) -> Table:
        return table._replace(revision=table.revision + 1)


@dataclass(frozen=True)
class OfferRematch(Act):
    """How the offer stands: whose it is and who has yet to answer. With no code, it is off."""

    code: str
    by: int | None = None
    awaits: int = 0
    works_on_damaged = True

    def apply(self, table: Table, context: Context) -> Table:
        offered = table._replace(
            rematch_code=self.code, rematch_by=self.by, rematch_awaits=self.awaits
        )
        return table if offered == table else advance(offered, context)


@dataclass(frozen=True)
class SettleRating(Act):
    rated: str
    works_on_damaged = True

    def apply(self, table: Table, context: Context) -> Table:
        return table._replace(rated=self.rated, revision=table.revision + 1)


@dataclass(frozen=True)
class Abandon(Act):
    """Closes an open match with no winner. Its finished deals keep their replay."""

    if_version: int | None = None
    works_on_damaged = True

    def apply(self, table: Table, context: Context) -> Table:
        if table.is_over or self.if_version not in (None, table.version):
            return table
        return advance(end_match(table, context, winner=None), context)
