"""Asking a parent, and what follows from their yes, their no, or their change of mind."""

from collections.abc import Collection
from contextlib import suppress

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from games.models import Approval, Event, Invitation, Match, Status
from games.models.matches import OPEN, UNDER_WAY
from games.table.absence import Resign
from games.table.access import people_in
from games.table.consent import Party, Stranger, parties_at, unapproved
from games.table.events import store_event
from games.table.refusals import Refusal
from games.table.writer import apply
from players.models import Player, Trust

from . import seating
from .seating import Outcome, locked

PENDING = Q(granted=False, refused=False)
SAID_NO = _("A parent has said no to this match. Maybe another time!")


class ParentAsked(Refusal):
    def __init__(self) -> None:
        super().__init__(_("A parent has to agree first, and we have asked them."))


def ask_parents(match: Match, company: list[Party], asker: Player) -> Refusal | None:
    """Why this company cannot sit down together yet, if it cannot. A no is never asked again."""
    lacking = seating.lacking_approval(match, company)
    if is_refused(match, lacking):
        return Refusal(SAID_NO)
    for child, (person, typed_name) in lacking:
        _request, is_new = match.approvals.update_or_create(
            child=child, person=person, typed_name=typed_name, defaults={"asked_by": asker}
        )
        if is_new:
            store_event(Event.Kind.PARENT_ASKED, match, child)
    return ParentAsked() if lacking else None


def is_refused(match: Match, lacking: list[tuple[Player, Stranger]]) -> bool:
    refused = set(match.approvals.filter(refused=True).values_list("child", "person", "typed_name"))
    return any(
        {(child.pk, None, ""), (child.pk, person.pk, name)} & refused
        for child, (person, name) in lacking
    )


def answer_for_child(
    match_id: int,
    child: Player,
    *,
    granted: bool,
    people: Collection[int] = (),
    always: bool = False,
) -> None:
    """On the people whom the request named. A yes that names nobody is for whoever comes."""
    with locked(match_id) as match:
        if match.status not in UNDER_WAY:
            seating.check_waiting(match)
        answers = match.approvals.filter(child=child)
        named = answers.filter(person__in=people) if people else answers.filter(PENDING)
        # An answer on a typed name leaves the earlier one on the account as it is.
        waiting = list(named.filter(PENDING).select_related("person", "asked_by"))
        asked = answers.filter(pk__in=[each.pk for each in waiting]) if waiting else named
        askers = set(Player.objects.filter(pk__in=asked.values("asked_by")))
        if always and child.parent:
            for approval in asked.filter(typed_name=""):
                trust(child.parent, approval.person)
        answer = {"granted": granted, "refused": not granted}
        answered = asked.update(**answer)
        if not people and (granted or not answered):
            answers.update_or_create(match=match, child=child, person=None, defaults=answer)
        if match.status == Status.WAITING:
            _pass_on(match, askers or {child}, granted=granted)
        if not granted:
            _part_from_strangers(match, child)
        elif match.status == Status.WAITING:
            _seat_those_waiting(match, waiting)


def _seat_those_waiting(match: Match, requests: list[Approval]) -> None:
    """A player at the table who asked for somebody on their device need not ask again."""
    for request in requests:
        owner, person, name = request.asked_by, request.person, request.typed_name
        is_child = person and owner and person.parent_id == owner.pk
        if not (owner and person and (is_child or (name and person == owner))):
            continue
        child = person if is_child else None
        company = seating.company_with(match, owner, name, child)
        at_table = any(party.player == owner for party in company)
        if at_table and seating.free_seats(match) and not seating.lacking_approval(match, company):
            with suppress(Refusal), transaction.atomic():
                seating.seat_companion(match, owner, name or person.username, child)
                seating.start_if_full(match)


def _pass_on(match: Match, askers: Collection[Player], *, granted: bool) -> None:
    """A yes puts the match on their home page, should they have left. A no takes it off."""
    for asker in set(askers) - set(people_in(match)):
        invited = match.invitations.filter(player=asker).exclude(outcome=Outcome.REMOVED)
        if not granted:
            if invited.update(outcome=Outcome.DECLINED):
                seating.after_leaving(match)
        # A rematch has invited its own players already, and is closed to others.
        elif invited or not (match.reserved or match.invitations.filter(player=asker)):
            seating.send_invitation(match, asker)


def trust(parent: Player, person: Player | None) -> None:
    """A guest is nobody in particular, and so can have a yes only for one match."""
    if person and not person.is_guest and person not in parent.family():
        parent.trusts.get_or_create(person=person)


def withdraw_trust(parent: Player, person_id: int) -> None:
    Trust.objects.filter(parent=parent, person=person_id).delete()
    children = list(parent.children.all())
    between = Q(player__in=children, match__host=person_id) | Q(
        player=person_id, match__host__in=children
    )
    Invitation.objects.filter(between, outcome=Outcome.OPEN).update(outcome=Outcome.DECLINED)
    for child in children:
        shared = Match.objects.filter(seats__player=child, status__in=OPEN).filter(
            seats__player=person_id
        )
        for match_id in list(shared.values_list("pk", flat=True)):
            with locked(match_id) as match:
                match.approvals.filter(child=child, person=person_id).delete()
                _part_from_strangers(match, child)


def withdraw(approval: Approval) -> None:
    """A yes that is taken back is a no."""
    with locked(approval.match_id) as match:
        match.approvals.filter(pk=approval.pk).update(granted=False, refused=True)
        if match.status == Status.WAITING:
            _pass_on(match, {approval.asked_by or approval.child}, granted=False)
        _part_from_strangers(match, approval.child)


def _part_from_strangers(match: Match, child: Player) -> None:
    if match.status == Status.WAITING:
        if any(each == child for each, _stranger in seating.lacking_approval(match)):
            seating.after_leaving(match)
    elif match.status in UNDER_WAY and child in left_with_strangers(match):
        seat = match.seats.get(player=child)
        apply(match.pk, Resign(seat.controller_id or child.pk, seat.number, by_parent=True))


def left_with_strangers(match: Match, without: Player | None = None) -> set[Player]:
    """The children still playing who have no yes, now that their parent is not, or would not be."""
    playing = set(match.seats.filter(resigned=False).values_list("player", flat=True))
    playing.discard(without and without.pk)
    alone = unapproved(match, parties_at(match), {each for each in playing if each})
    return {child for child, _stranger in alone if child.pk in playing}


def yeses_of(parent: Player) -> QuerySet[Approval]:
    """Those that still matter."""
    given = Approval.objects.filter(child__parent=parent, granted=True, match__status__in=OPEN)
    return given.select_related("child", "person", "match").order_by("pk")
