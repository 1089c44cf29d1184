"""What the home page and the waiting room list."""

from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery

from games.engine.rules import seat_of_play
from games.models import Approval, Deal, Match, Play, Seat, Status
from games.models.matches import OPEN, with_players
from players.models import Player


class OpenMatch(NamedTuple):
    match: Match
    waits_for_me: bool


def open_matches(player: Player) -> list[OpenMatch]:
    """The player's unfinished matches, with those that wait for them first."""
    deals = Deal.objects.filter(match=OuterRef("match")).order_by("-number")
    plays = Play.objects.filter(deal__match=OuterRef("match"), deal__finished_at=None)
    seats = (
        player.seats.filter(match__status__in=OPEN, resigned=False)
        .annotate(
            deal=Subquery(deals.values("number")[:1]),
            dealer=Subquery(deals.values("dealer")[:1]),
            plays=Subquery(plays.order_by("-number").values("number")[:1]),
        )
        .select_related("match")
        .prefetch_related(with_players("match__seats"))
        .order_by("-match__touched_at")
    )
    found = []
    for seat in seats:
        match = seat.match
        if match.status == Status.PLAYING:
            turn = seat_of_play((seat.plays or 0) + 1, seat.dealer, match.seat_count)
            waits = turn == seat.number
        else:
            waits = match.status == Status.DEAL_OVER and seat.ready_after < seat.deal
        found.append(OpenMatch(match, waits))
    return sorted(found, key=lambda entry: not entry.waits_for_me)


def recent_matches(player: Player, count: int = 3) -> QuerySet[Match]:
    replayable = Exists(Deal.objects.filter(match=OuterRef("pk"), finished_at__isnull=False))
    played = Match.objects.filter(replayable, seats__player=player, ended_at__isnull=False)
    return played.order_by("-ended_at").prefetch_related(with_players())[:count]


def invitations(player: Player) -> QuerySet[Match]:
    return _waiting_rooms().filter(invitations__player=player)


def open_tables(player: Player, count: int = 20) -> QuerySet[Match]:
    if player.is_child:
        return Match.objects.none()
    listed = _waiting_rooms().filter(listed=True, host__is_active=True)
    return listed.exclude(seats__player=player).exclude(seats__player__parent__isnull=False)[:count]


def requests_to_parent(parent: Player) -> QuerySet[Approval]:
    asked = Approval.objects.filter(
        child__parent=parent, granted=False, match__status=Status.WAITING
    )
    return asked.select_related("child", "match").prefetch_related(with_players("match__seats"))


def acquaintances(player: Player) -> QuerySet[Player]:
    """Whom the player may invite by name: the family first, then adults from past matches."""
    known = Q(pk__in=player.family())
    if not player.is_child:
        shared = Seat.objects.filter(match__seats__player=player, match__started_at__isnull=False)
        known |= Q(pk__in=shared.values("player"), parent=None)
    others = Player.objects.filter(known, is_active=True).exclude(pk=player.pk)
    return others.order_by(F("parent").desc(nulls_last=True), F("last_login").desc(nulls_last=True))


def _waiting_rooms() -> QuerySet[Match]:
    rooms = Match.objects.filter(status=Status.WAITING).order_by("-created_at")
    return rooms.select_related("host").prefetch_related(with_players())
