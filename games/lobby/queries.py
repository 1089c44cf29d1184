"""What the home page and the waiting room list."""

from itertools import groupby
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from games.formats import kinds
from games.models import Approval, Deal, DealScore, Invitation, Match, Seat, Status, Visit
from games.models.lobby import UNANSWERED
from games.models.matches import OPEN, UNDER_WAY
from games.models.seats import forfeited_by, with_players
from games.table.access.consent import left_with_strangers
from games.table.access.room import Outcome, seats_open_to
from games.table.access.watching import Watching
from players.models import Player
from players.policy import (
    are_one_family,
    children_of,
    invitable,
    is_parent_of,
    kept_from,
    listed,
    rights_of,
)

DEALS_TO_LEARN = 3


class OpenMatch(NamedTuple):
    match: Match
    waits_for_me: bool


def open_matches(player: Player) -> list[OpenMatch]:
    """The player's unfinished matches, with those that wait for them first."""
    seats = (
        Seat.objects.filter(controller=player, match__status__in=OPEN)
        .select_related("match")
        .prefetch_related(with_players("match__seats"), "match__invitations__player")
        .order_by("-match__touched_at")
    )
    awaited = {seat.match_id for seat in seats if seat.match.waits_for(seat)}
    matches = {seat.match_id: seat.match for seat in seats}
    found = [OpenMatch(match, pk in awaited) for pk, match in matches.items()]
    return sorted(found, key=lambda entry: not entry.waits_for_me)


def unseen_results(player: Player) -> QuerySet[Match]:
    """Of matches over days, which mostly end while the player is elsewhere."""
    unread = Deal.objects.filter(match=OuterRef("match"), number__gt=OuterRef("ready_after"))
    seats = Seat.objects.filter(Exists(unread), Q(controller=player) | forfeited_by(player))
    over = Match.objects.filter(kind__in=kinds(waits_at_score_sheet=False), damaged=False)
    return over.filter(ended_at__isnull=False, pk__in=seats.values("match")).prefetch_related(
        with_players()
    )


def on_anothers_login(child: Player) -> QuerySet[Match]:
    seats = child.seats.filter(match__status__in=OPEN, resigned=False).exclude(controller=child)
    return Match.objects.filter(pk__in=seats.values("match")).prefetch_related(with_players())


def family_tables(player: Player, count: int = 2) -> list[Match]:
    """Where others of the family are playing each other right now, and the player may watch."""
    seats = Seat.objects.filter(match=OuterRef("pk"), player__isnull=False)
    others = player.family().exclude(pk=player.pk)
    on_screen = Visit.objects.filter(player__in=others, in_view=True).values("match")
    tables = Match.objects.filter(
        ~Exists(seats.exclude(player__in=others)), pk__in=on_screen, status__in=UNDER_WAY
    )
    tables = tables.annotate(accounts=Count("seats__player")).filter(accounts__gt=1)
    watching = Watching(player)
    return [
        match
        for match in tables.order_by("-started_at").prefetch_related(with_players())[:count]
        if are_one_family(player, *match.people) and not watching.refusal(match, player)
    ]


def last_played(player: Player) -> Match | None:
    replayable = Exists(Deal.objects.filter(match=OuterRef("pk"), finished_at__isnull=False))
    played = Match.objects.filter(replayable, seats__player=player, ended_at__isnull=False)
    return played.order_by("-ended_at").prefetch_related(with_players()).first()


def invitations(player: Player) -> QuerySet[Match]:
    return _waiting_rooms().filter(invitations__player=player, invitations__outcome=Outcome.OPEN)


def called_off(player: Player) -> QuerySet[Match]:
    told = Match.objects.filter(invitations__player=player, invitations__outcome=Outcome.CALLED_OFF)
    return told.select_related("host")


def has_strangers(player: Player) -> bool:
    """Whether there is anybody to challenge or be paired with. One family's server has nobody."""
    outside = Player.objects.filter(listed(), is_active=True).exclude(pk__in=player.family())
    return rights_of(player).meet_strangers and outside.exists()


def open_tables(player: Player, count: int = 20) -> list[Match]:
    if not rights_of(player).meet_strangers:
        return []
    rooms = _waiting_rooms().filter(listed=True, host__is_active=True)
    unseen = Player.objects.filter(~listed() | Q(pk=player.pk) | Q(pk__in=kept_from(player)))
    removed = Invitation.objects.filter(player=player, outcome=Outcome.REMOVED).values("match")
    rooms = rooms.exclude(seats__player__in=unseen).exclude(pk__in=removed)[:count]
    return [
        room for room in rooms.prefetch_related("invitations") if seats_open_to(room, player) > 0
    ]


class Request(NamedTuple):
    """All that waits for one answer. With nothing asked, the parent has resigned from the match."""

    match: Match
    child: Player
    asked: list[Approval]

    @property
    def could_be_standing(self) -> bool:
        accounts = [each.person for each in self.asked if each.person and not each.typed_name]
        return any(not rights_of(person).become_account for person in accounts)


def requests_to_parent(parent: Player) -> list[Request]:
    pending = Approval.objects.filter(UNANSWERED, child__in=children_of(parent))
    rows = (
        pending.filter(match__status=Status.WAITING)
        .select_related("child", "match", "person")
        .order_by("match", "child", "asked_by", "pk")
    )
    grouped = groupby(rows, key=lambda row: (row.match, row.child, row.asked_by_id))
    requests = [Request(match, child, list(asked)) for (match, child, _by), asked in grouped]
    resigned = Match.objects.filter(
        status__in=UNDER_WAY, seats__player=parent, seats__resigned=True
    )
    for match in resigned:
        alone = left_with_strangers(match)
        requests += [Request(match, child, []) for child in alone if is_parent_of(parent, child)]
    return requests


def acquaintances(player: Player) -> QuerySet[Player]:
    """Whom the player may invite by name: the family, past rivals, and by a parent's trust."""
    shared = Seat.objects.filter(match__seats__player=player, match__started_at__isnull=False)
    met = Q(pk__in=shared.values("player")) & listed()
    return invitable(player, met if rights_of(player).meet_strangers else Q())


def deals_before_one_tap_offer(player: Player) -> int | None:
    """None for someone who has had the offer, or needs none."""
    if player.one_tap or player.one_tap_offered:
        return None
    return DEALS_TO_LEARN - DealScore.objects.filter(seat__player=player)[:DEALS_TO_LEARN].count()


def _waiting_rooms() -> QuerySet[Match]:
    rooms = Match.objects.filter(status=Status.WAITING).order_by("-created_at")
    return rooms.select_related("host").prefetch_related(with_players())
