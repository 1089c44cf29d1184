"""What the home page and the waiting room list."""

from itertools import groupby
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from games.models import Approval, Deal, DealScore, Invitation, Match, Seat, Status
from games.models.matches import OPEN, UNDER_WAY, with_players
from players.models import Player, Trust
from players.policy import family_of, kept_from, listed, rights_of

from .approvals import PENDING, left_with_strangers
from .seating import Outcome

DEALS_TO_LEARN = 3


class OpenMatch(NamedTuple):
    match: Match
    waits_for_me: bool


def open_matches(player: Player) -> list[OpenMatch]:
    """The player's unfinished matches, with those that wait for them first."""
    seats = (
        Seat.objects.filter(controller=player, match__status__in=OPEN)
        .select_related("match")
        .prefetch_related(with_players("match__seats"))
        .order_by("-match__touched_at")
    )
    awaited = {seat.match_id for seat in seats if seat.match.waits_for(seat)}
    matches = {seat.match_id: seat.match for seat in seats}
    found = [OpenMatch(match, pk in awaited) for pk, match in matches.items()]
    return sorted(found, key=lambda entry: not entry.waits_for_me)


def unseen_results(player: Player) -> QuerySet[Match]:
    """Of matches over days, which mostly end while the player is elsewhere."""
    unread = Deal.objects.filter(match=OuterRef("match"), number__gt=OuterRef("ready_after"))
    seats = Seat.objects.filter(Exists(unread), controller=player)
    over = Match.objects.filter(days_per_move__isnull=False, ended_at__isnull=False, damaged=False)
    return over.filter(pk__in=seats.values("match")).prefetch_related(with_players())


def on_the_parents_login(child: Player) -> QuerySet[Match]:
    seats = child.seats.filter(companion_of__isnull=False, resigned=False, match__status__in=OPEN)
    return Match.objects.filter(pk__in=seats.values("match")).prefetch_related(with_players())


def recent_matches(player: Player, count: int = 3) -> QuerySet[Match]:
    replayable = Exists(Deal.objects.filter(match=OuterRef("pk"), finished_at__isnull=False))
    played = Match.objects.filter(replayable, seats__player=player, ended_at__isnull=False)
    return played.order_by("-ended_at").prefetch_related(with_players())[:count]


def invitations(player: Player) -> QuerySet[Match]:
    return _waiting_rooms().filter(invitations__player=player, invitations__outcome=Outcome.OPEN)


def called_off(player: Player) -> QuerySet[Match]:
    told = Match.objects.filter(invitations__player=player, invitations__outcome=Outcome.CALLED_OFF)
    return told.select_related("host")


def open_tables(player: Player, count: int = 20) -> QuerySet[Match]:
    if not rights_of(player).meet_strangers:
        return Match.objects.none()
    rooms = _waiting_rooms().filter(listed=True, host__is_active=True)
    unseen = Player.objects.filter(~listed() | Q(pk=player.pk) | Q(pk__in=kept_from(player)))
    removed = Invitation.objects.filter(player=player, outcome=Outcome.REMOVED).values("match")
    return rooms.exclude(seats__player__in=unseen).exclude(pk__in=removed)[:count]


class Request(NamedTuple):
    """All that waits for one answer. With nothing asked, the parent has resigned from the match."""

    match: Match
    child: Player
    asked: list[Approval]

    @property
    def could_be_standing(self) -> bool:
        accounts = [each.person for each in self.asked if each.person and not each.typed_name]
        return any(not person.is_guest for person in accounts)


def requests_to_parent(parent: Player) -> list[Request]:
    pending = Approval.objects.filter(PENDING, child__parent=parent, match__status=Status.WAITING)
    rows = pending.select_related("child", "match", "person").order_by(
        "match", "child", "asked_by", "pk"
    )
    grouped = groupby(rows, key=lambda row: (row.match, row.child, row.asked_by_id))
    requests = [Request(match, child, list(asked)) for (match, child, _by), asked in grouped]
    resigned = Match.objects.filter(
        status__in=UNDER_WAY, seats__player=parent, seats__resigned=True
    )
    for match in resigned:
        alone = left_with_strangers(match)
        requests += [Request(match, child, []) for child in alone if child.parent_id == parent.pk]
    return requests


def acquaintances(player: Player) -> QuerySet[Player]:
    """Whom the player may invite by name: the family, past rivals, and by a parent's trust."""
    trusting = Trust.objects.filter(person=player).values("parent")
    known = Q(pk__in=player.family()) | Q(parent__in=trusting)
    known |= Q(pk__in=Trust.objects.filter(parent=family_of(player)).values("person"))
    if rights_of(player).meet_strangers:
        shared = Seat.objects.filter(match__seats__player=player, match__started_at__isnull=False)
        known |= Q(pk__in=shared.values("player")) & listed()
    others = Player.objects.filter(known, is_active=True).exclude(pk=player.pk)
    others = others.exclude(pk__in=kept_from(player))
    return others.order_by(F("parent").desc(nulls_last=True), F("last_login").desc(nulls_last=True))


def deals_before_one_tap_offer(player: Player) -> int | None:
    """None for someone who has had the offer, or needs none."""
    if player.one_tap or player.one_tap_offered:
        return None
    return DEALS_TO_LEARN - DealScore.objects.filter(seat__player=player)[:DEALS_TO_LEARN].count()


def _waiting_rooms() -> QuerySet[Match]:
    rooms = Match.objects.filter(status=Status.WAITING).order_by("-created_at")
    return rooms.select_related("host").prefetch_related(with_players())
