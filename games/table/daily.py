"""The daily deal at the table: the same cards and answers for all, and who may see them."""

from dataclasses import dataclass
from random import Random

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.timezone import localdate

from games import engine
from games.bots import BOTS
from games.engine.cards import Card
from games.engine.seat_view import SeatView
from games.models import DailyDeal, Deal, Match
from games.models.matches import UNDER_WAY

from .decide import Act, Context
from .flow import deal_out
from .state import Table

RIVAL = "starling"
# The player, in seat 0, leads.
DEALER = 1


@dataclass(frozen=True)
class DealDaily(Act):
    deck: list[Card]

    def apply(self, table: Table, context: Context) -> Table:
        return deal_out(table, context, self.deck, DEALER)


def rivals_move(view: SeatView) -> engine.Move:
    """Its chance comes from the plays so far, so the same plays get the same answer."""
    return BOTS[RIVAL].choose(view, Random(" ".join(map(str, view.moves))))


def sealed_for(player_id: int) -> QuerySet[DailyDeal]:
    """The days whose cards this player may not see: today's, and any that they can still finish."""
    own = Match.objects.filter(daily=OuterRef("pk"), host=player_id)
    played_out = Deal.objects.filter(
        match__daily=OuterRef("pk"), match__host=player_id, finished_at__isnull=False
    )
    to_come = DailyDeal.objects.filter(~Exists(played_out), day__gte=localdate())
    return to_come | DailyDeal.objects.filter(Exists(own.filter(status__in=UNDER_WAY)))


def is_sealed(match: Match, player_id: int) -> bool:
    if not match.daily_id or match.host_id == player_id:
        return False
    return sealed_for(player_id).filter(pk=match.daily_id).exists()
