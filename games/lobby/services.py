"""The waiting room: making a match and filling its seats."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games.models import Approval, Invitation, Match, Seat, Status
from games.models.matches import OPEN
from games.table.access import people_in
from games.table.lifecycle import Abandon, OfferRematch, SeatsChanged
from games.table.locks import is_at_limit
from games.table.refusals import Refusal, Vanished
from games.table.writer import apply
from players.models import Player

from .queries import acquaintances, children_lacking_approval

MAX_OPEN_MATCHES = 50

Outcome = Invitation.Outcome


@transaction.atomic
def create_match(host: Player, seats: int, bots: Sequence[str] = (), **options: Any) -> Match:
    """``options`` are fields of the match: target, must_capture, turn_seconds and so on."""
    _check_open_matches(host)
    match = Match.objects.create(host=host, seat_count=seats, totals=[0] * seats, **options)
    match.seats.create(number=0, player=host, controller=host)
    for number, bot in enumerate(bots, start=seats - len(bots)):
        match.seats.create(number=number, bot=bot)
    _start_if_full(match)
    return match


def join(match_id: int, player: Player) -> None:
    with _locked(match_id) as match:
        if player in people_in(match):
            return
        _check_waiting(match)
        if match.reserved and not match.invitations.filter(player=player):
            raise Refusal(_("The seats in a rematch are kept for its players."))
        _check_open_matches(player)
        lacking = children_lacking_approval(match, [*people_in(match), player])
        if not lacking:
            match.seats.create(number=_free_seats(match)[0], player=player, controller=player)
            match.invitations.filter(player=player).delete()
            _start_if_full(match)
            return
        for child in lacking:
            Approval.objects.get_or_create(match=match, child=child)
    # Outside the transaction, which must keep the requests to the parents.
    raise Refusal(_("A parent has to agree first. We have asked them, so try again in a moment."))


def add_bot(match_id: int, host: Player, bot: str) -> None:
    with _locked(match_id) as match:
        _check_host(match, host)
        match.seats.create(number=_free_seats(match)[-1], bot=bot)
        _start_if_full(match)


def remove(match_id: int, host: Player, seat_id: int) -> None:
    with _locked(match_id) as match:
        _check_host(match, host)
        if match.seats.filter(pk=seat_id).exclude(player=host).delete()[0]:
            _after_leaving(match)


def leave(match_id: int, player: Player) -> None:
    """A guest gives up the seat or the invitation. When the host leaves, the match is off."""
    with _locked(match_id) as match:
        invited = match.invitations.filter(player=player, outcome=Outcome.OPEN)
        declined = invited.update(outcome=Outcome.DECLINED)
        if player in people_in(match) and not match.is_over:
            _check_waiting(match)
            _walk_out(match, player)
        elif declined and match.status == Status.WAITING:
            _after_leaving(match)


def _walk_out(match: Match, player: Player) -> None:
    if player.pk == match.host_id:
        _call_off(match)
    else:
        match.seats.filter(player=player).delete()
        match.invitations.update_or_create(player=player, defaults={"outcome": Outcome.DECLINED})
        _after_leaving(match)


def invite(match_id: int, host: Player, guest_id: int) -> None:
    with _locked(match_id) as match:
        _check_host(match, host)
        if not (guest := acquaintances(host).filter(pk=guest_id).first()):
            raise Refusal(_("You can invite your family and people you have played with."))
        if guest not in people_in(match):
            match.invitations.update_or_create(player=guest, defaults={"outcome": Outcome.OPEN})


def answer_for_child(match_id: int, child: Player, *, granted: bool) -> None:
    """A parent's yes or no. A yes also puts the match on the child's home page."""
    with _locked(match_id) as match:
        _check_waiting(match)
        if granted:
            Approval.objects.update_or_create(match=match, child=child, defaults={"granted": True})
            # A rematch has invited its own players already, and is closed to other children.
            if child not in people_in(match) and not match.reserved:
                match.invitations.update_or_create(player=child, defaults={"outcome": Outcome.OPEN})
        else:
            match.approvals.filter(child=child, granted=False).delete()


def rematch(match_id: int, player: Player) -> Match:
    """The one match that follows this one. The first to ask makes it, and the rest join it."""
    with _locked(match_id) as old:
        if not old.is_over or player not in people_in(old):
            raise Refusal(_("Only the players can ask for a rematch, once the match is over."))
        # An offer that was called off or cleared away can be made again.
        offered = Match.objects.exclude(status=Status.ABANDONED, started_at=None)
        if not (new := offered.filter(code=old.rematch_code).first()):
            new = _offer_rematch(old, player)
            _show_offer(new)
    join(new.pk, player)
    return new


def _offer_rematch(old: Match, host: Player) -> Match:
    kept = ("target", "must_capture", "turn_seconds", "hints_allowed")
    options = {field: getattr(old, field) for field in kept}
    people, bots = people_in(old), [seat.bot for seat in old.seats.exclude(bot="")]
    if len(bots) + sum(person.is_active for person in people) < old.seat_count:
        raise Refusal(_("There can be no rematch, as one of the players has no account any more."))
    match = create_match(host, old.seat_count, bots, reserved=True, rematch_of=old, **options)
    for guest in people:
        if guest != host:
            match.invitations.create(player=guest)
    return match


def _show_offer(new: Match) -> None:
    """Those who are still at the old table see how its rematch stands."""
    if not (old_id := new.rematch_of_id):
        return
    if Match.objects.filter(pk=new.pk, status=Status.ABANDONED, started_at=None).exists():
        apply(old_id, OfferRematch(""))
        return
    seats = dict(Seat.objects.filter(match=old_id).values_list("player", "number"))
    asked = new.invitations.filter(outcome=Outcome.OPEN, player__in=seats.keys() - {None})
    awaits = sum(1 << seats[invitation.player_id] for invitation in asked)
    apply(old_id, OfferRematch(new.code, seats.get(new.host_id), awaits))


@contextmanager
def _locked(match_id: int) -> Iterator[Match]:
    with transaction.atomic():
        if not (match := Match.objects.select_for_update().filter(pk=match_id).first()):
            raise Vanished
        yield match
        if match.status == Status.WAITING:
            _show_offer(match)


def _free_seats(match: Match) -> list[int]:
    taken = set(match.seats.values_list("number", flat=True))
    return [number for number in range(match.seat_count) if number not in taken]


def _start_if_full(match: Match) -> None:
    if not _free_seats(match):
        match.invitations.all().delete()
        if children_lacking_approval(match, people_in(match)):
            raise Refusal(_("The last seat is kept for the parent of a child at this table."))
    apply(match.pk, SeatsChanged())


def _after_leaving(match: Match) -> None:
    """A child whose parent has left may not stay on with outsiders."""
    # A rematch is no longer for the same people, so its link now works like any other.
    match.reserved = False
    match.save(update_fields=["reserved"])
    lacking = children_lacking_approval(match, people_in(match))
    if match.host in lacking:
        _call_off(match)
    else:
        match.seats.filter(player__in=lacking).delete()
        apply(match.pk, SeatsChanged())


def _call_off(match: Match) -> None:
    match.invitations.all().delete()
    apply(match.pk, Abandon())


def _check_waiting(match: Match) -> None:
    if match.is_over:
        raise Refusal(_("This match is already over."))
    if match.status != Status.WAITING:
        raise Refusal(_("Sorry, every seat is taken and the match has begun."))


def _check_host(match: Match, player: Player) -> None:
    if match.host_id != player.pk:
        raise Refusal(_("Only the host can do that."))
    _check_waiting(match)


def _check_open_matches(player: Player) -> None:
    seats = player.seats.filter(match__status__in=OPEN, resigned=False)
    if is_at_limit(player.pk, seats, MAX_OPEN_MATCHES):
        raise Refusal(_("You have too many unfinished matches. Finish or leave one first."))
