"""The steps that the waiting room's actions share."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.models import Event, Invitation, Match, Seat, Status
from games.table.consent import Party, Stranger, parties_at, unapproved
from games.table.events import store_event
from games.table.lifecycle import Abandon, OfferRematch, SeatsChanged
from games.table.refusals import Refusal, Vanished
from games.table.writer import apply
from players.models import Picture, Player
from players.names import key_of
from players.policy import kept_from

Outcome = Invitation.Outcome


@contextmanager
def locked(match_id: int) -> Iterator[Match]:
    with transaction.atomic():
        if not (match := Match.objects.select_for_update().filter(pk=match_id).first()):
            raise Vanished
        yield match
        if match.status == Status.WAITING:
            show_offer(match)


def check_waiting(match: Match) -> None:
    if match.is_over:
        raise Refusal(_("This match is already over."))
    if match.status != Status.WAITING:
        raise Refusal(_("Sorry, every seat is taken and the match has begun."))


def free_seats(match: Match) -> list[int]:
    taken = set(match.seats.values_list("number", flat=True))
    return [number for number in range(match.seat_count) if number not in taken]


def note(match: Match, player: Player, outcome: Outcome) -> None:
    match.invitations.update_or_create(player=player, defaults={"outcome": outcome})


def send_invitation(match: Match, player: Player) -> None:
    if not match.invitations.filter(player=player, outcome=Outcome.OPEN):
        note(match, player, Outcome.OPEN)
        store_event(Event.Kind.INVITED, match, player)


def check_welcome(match: Match, player: Player) -> None:
    """It does not say who has blocked whom."""
    if kept_from(player).filter(seats__match=match):
        raise Refusal(_("You cannot play with somebody at this table."))


def child_named(parent: Player, name: str) -> Player | None:
    return parent.children.filter(name_key=key_of(name), is_active=True).first()


def seat_companion(match: Match, owner: Player, name: str, child: Player | None) -> None:
    """On the owner's device. Anyone but their own child is only a name, with a spare picture."""
    seats = list(match.seats.select_related("player"))
    here = [
        seat for seat in seats if seat.controller_id == owner.pk or (child and seat.player == child)
    ]
    if key_of(name) in (key_of(seat.name) for seat in here):
        raise Refusal(_("Somebody with this name is at the table already."))
    seat = Seat(match=match, number=free_seats(match)[0], controller=owner, companion_of=owner)
    if child:
        seat.player = child
        match.invitations.filter(player=child).delete()
    else:
        worn = {
            *(each.picture for each in seats),
            *owner.family().values_list("picture", flat=True),
        }
        spare = [picture for picture in Picture.values if picture not in worn] or Picture.values
        seat.label, seat.portrait = name, spare[sum(map(ord, key_of(name))) % len(spare)]
    seat.save()


def company_with(match: Match, owner: Player, name: str, child: Player | None) -> list[Party]:
    """The table as it would be with one more on the owner's device."""
    company = parties_at(match)
    if child:
        return [*company, Party(child)]
    return [
        party._replace(typed_names=(*party.typed_names, name)) if party.player == owner else party
        for party in company
    ]


def lacking_approval(
    match: Match, company: list[Party] | None = None
) -> list[tuple[Player, Stranger]]:
    company = parties_at(match) if company is None else company
    present = {party.player.pk for party in company}
    if match.reserved:
        # In a rematch, the parent may simply be the slower one to press the button.
        present.update(
            match.invitations.filter(outcome=Outcome.OPEN).values_list("player", flat=True)
        )
    return unapproved(match, company, present)


def start_if_full(match: Match) -> None:
    if not free_seats(match):
        match.invitations.all().delete()
        if lacking_approval(match):
            raise Refusal(_("The last seat is kept for the parent of a child at this table."))
        match.approvals.filter(granted=False, refused=False).delete()
        seated = match.seats.exclude(player=None).values("player")
        match.approvals.filter(granted=True, person__isnull=False).exclude(
            person__in=seated
        ).delete()
    apply(match.pk, SeatsChanged())


def unseat(match: Match, player: Player) -> None:
    """With those who play on their device."""
    match.seats.filter(Q(player=player) | Q(companion_of=player)).delete()


def after_leaving(match: Match) -> None:
    """A child whose parent has left may not stay on with strangers."""
    # A rematch is no longer for the same people, so its link now works like any other.
    match.reserved = False
    match.save(update_fields=["reserved"])
    children = {child for child, _stranger in lacking_approval(match)}
    for child in children:
        note(match, child, Outcome.UNSEATED)
    if match.host in children:
        call_off(match)
        return
    for child in children:
        unseat(match, child)
    apply(match.pk, SeatsChanged())


def call_off(match: Match) -> None:
    """Those who had a seat or an invitation find a word on their home page."""
    match.invitations.filter(outcome=Outcome.OPEN).update(outcome=Outcome.CALLED_OFF)
    for seat in match.seats.filter(companion_of=None).exclude(player=match.host):
        if seat.player:
            note(match, seat.player, Outcome.CALLED_OFF)
    apply(match.pk, Abandon())


def show_offer(new: Match) -> None:
    """Those who are still at the old table see how its rematch stands."""
    if not (old_id := new.rematch_of_id):
        return
    if Match.objects.filter(pk=new.pk, status=Status.ABANDONED, started_at=None).exists():
        apply(old_id, OfferRematch(""))
        return
    seats = dict(Seat.objects.filter(match=old_id).values_list("player", "number"))
    asked = new.invitations.filter(outcome=Outcome.OPEN).values_list("player", flat=True)
    awaits = sum(1 << seats[player] for player in asked if player in seats)
    apply(old_id, OfferRematch(new.code, seats.get(new.host_id or 0), awaits))
