"""What the home page and the waiting room list."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from games.models import Approval, Deal, DealScore, Match, Seat, Status
from games.models.matches import OPEN, with_players
from players.models import Player
from players.policy import needing_approval, rights_of, seen_by_anyone

DEALS_TO_LEARN = 3


class OpenMatch(NamedTuple):
    match: Match
    waits_for_me: bool


def open_matches(player: Player) -> list[OpenMatch]:
    """The player's unfinished matches, with those that wait for them first."""
    seats = (
        player.seats.filter(match__status__in=OPEN, resigned=False)
        .select_related("match")
        .prefetch_related(with_players("match__seats"))
        .order_by("-match__touched_at")
    )
    found = [OpenMatch(seat.match, seat.match.waits_for(seat)) for seat in seats]
    return sorted(found, key=lambda entry: not entry.waits_for_me)


def recent_matches(player: Player, count: int = 3) -> QuerySet[Match]:
    replayable = Exists(Deal.objects.filter(match=OuterRef("pk"), finished_at__isnull=False))
    played = Match.objects.filter(replayable, seats__player=player, ended_at__isnull=False)
    return played.order_by("-ended_at").prefetch_related(with_players())[:count]


def invitations(player: Player) -> QuerySet[Match]:
    return _waiting_rooms().filter(invitations__player=player, invitations__outcome="")


def open_tables(player: Player, count: int = 20) -> QuerySet[Match]:
    if not rights_of(player).meet_strangers:
        return Match.objects.none()
    listed = _waiting_rooms().filter(listed=True, host__is_active=True)
    unseen = Player.objects.filter(~seen_by_anyone() | Q(pk=player.pk))
    return listed.exclude(seats__player__in=unseen)[:count]


def requests_to_parent(parent: Player) -> QuerySet[Approval]:
    asked = Approval.objects.filter(
        child__parent=parent, granted=False, match__status=Status.WAITING
    )
    return asked.select_related("child", "match").prefetch_related(with_players("match__seats"))


def acquaintances(player: Player) -> QuerySet[Player]:
    """Whom the player may invite by name: the family first, then adults from past matches."""
    known = Q(pk__in=player.family())
    if rights_of(player).meet_strangers:
        shared = Seat.objects.filter(match__seats__player=player, match__started_at__isnull=False)
        known |= Q(pk__in=shared.values("player")) & seen_by_anyone()
    others = Player.objects.filter(known, is_active=True).exclude(pk=player.pk)
    return others.order_by(F("parent").desc(nulls_last=True), F("last_login").desc(nulls_last=True))


def children_lacking_approval(match: Match, people: Collection[Player]) -> list[Player]:
    """Those who would sit with outsiders while their parent neither sits there nor has agreed."""
    # In a rematch, the parent may simply be the slower one to press the button.
    invited = match.invitations.filter(outcome="").values_list("player", flat=True)
    expected = invited if match.reserved else []
    approved = match.approvals.filter(granted=True).values_list("child", flat=True)
    return [child for child in needing_approval(people, expected) if child.pk not in approved]


def deals_before_one_tap_offer(player: Player) -> int | None:
    """None for someone who has had the offer, or needs none."""
    if player.one_tap or player.one_tap_offered:
        return None
    return DEALS_TO_LEARN - DealScore.objects.filter(seat__player=player)[:DEALS_TO_LEARN].count()


def _waiting_rooms() -> QuerySet[Match]:
    rooms = Match.objects.filter(status=Status.WAITING).order_by("-created_at")
    return rooms.select_related("host").prefetch_related(with_players())
