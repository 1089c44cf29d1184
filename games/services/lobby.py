"""The waiting room: making a match and filling its seats."""

import logging
from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games.models import Approval, Match, Status
from games.models.matches import OPEN
from games.refusals import Refusal
from games.selectors.access import children_lacking_approval
from games.selectors.lobby import acquaintances
from games.snapshot import Snapshot, snapshot_of
from players.models import Player

from .changes import changing, save_change
from .deals import deal_next
from .endings import end_match
from .queues import is_at_limit

logger = logging.getLogger(__name__)

MAX_OPEN_MATCHES = 50


@transaction.atomic
def create_match(host: Player, seats: int, bots: Sequence[str] = (), **options: Any) -> Match:
    """``options`` are fields of the match: target, must_capture, turn_seconds and so on."""
    _check_open_matches(host)
    match = Match.objects.create(host=host, seat_count=seats, totals=[0] * seats, **options)
    match.seats.create(number=0, player=host)
    for number, bot in enumerate(bots, start=seats - len(bots)):
        match.seats.create(number=number, bot=bot)
    _start_if_full(match)
    return match


def join(match_id: int, player: Player) -> None:
    with changing(match_id) as current:
        if player in current.people:
            return
        _check_waiting(current)
        if current.match.reserved and not current.match.invitations.filter(player=player):
            raise Refusal(_("The seats in a rematch are kept for its players."))
        _check_open_matches(player)
        lacking = children_lacking_approval(current.match, [*current.people, player])
        if not lacking:
            current.match.seats.create(number=current.free_seats[0], player=player)
            current.match.invitations.filter(player=player).delete()
            _start_if_full(current.match)
            return
        for child in lacking:
            Approval.objects.get_or_create(match=current.match, child=child)
    # Outside the transaction, which must keep the requests to the parents.
    raise Refusal(_("A parent has to agree first. We have asked them, so try again in a moment."))


def add_bot(match_id: int, host: Player, bot: str) -> None:
    with changing(match_id) as current:
        _check_host(current, host)
        current.match.seats.create(number=current.free_seats[-1], bot=bot)
        _start_if_full(current.match)


def remove(match_id: int, host: Player, seat_id: int) -> None:
    with changing(match_id) as current:
        _check_host(current, host)
        if current.match.seats.filter(pk=seat_id).exclude(player=host).delete()[0]:
            _after_leaving(current.match)


def leave(match_id: int, player: Player) -> None:
    """A guest gives up the seat or the invitation. When the host leaves, the match is off."""
    with changing(match_id) as current:
        declined, _counts = current.match.invitations.filter(player=player).delete()
        if player in current.people and not current.match.is_over:
            _check_waiting(current)
            _walk_out(current.match, player)
        elif declined and current.match.status == Status.WAITING:
            _after_leaving(current.match)


def _walk_out(match: Match, player: Player) -> None:
    if player.pk == match.host_id:
        _call_off(match)
    else:
        match.seats.filter(player=player).delete()
        _after_leaving(match)


def invite(match_id: int, host: Player, guest_id: int) -> None:
    with changing(match_id) as current:
        _check_host(current, host)
        if not (guest := acquaintances(host).filter(pk=guest_id).first()):
            raise Refusal(_("You can invite your family and people you have played with."))
        if guest not in current.people:
            current.match.invitations.get_or_create(player=guest)


def answer_for_child(match_id: int, child: Player, *, granted: bool) -> None:
    """A parent's yes or no. A yes also puts the match on the child's home page."""
    with changing(match_id) as current:
        _check_waiting(current)
        if granted:
            Approval.objects.update_or_create(
                match=current.match, child=child, defaults={"granted": True}
            )
            # A rematch has invited its own players already, and is closed to other children.
            if child not in current.people and not current.match.reserved:
                current.match.invitations.get_or_create(player=child)
        else:
            current.match.approvals.filter(child=child, granted=False).delete()


def rematch(match_id: int, player: Player) -> Match:
    """The one match that follows this one. The first to ask makes it, and the rest join it."""
    with changing(match_id) as current:
        old = current.match
        if not old.is_over or player not in current.people:
            raise Refusal(_("Only the players can ask for a rematch, once the match is over."))
        # An offer that was called off or cleared away can be made again.
        offered = Match.objects.exclude(status=Status.ABANDONED, started_at=None)
        if not (new := offered.filter(code=old.rematch_code).first()):
            new = _offer_rematch(current, player)
            old.rematch_code = new.code
            save_change(current)
    join(new.pk, player)
    return new


def _offer_rematch(old: Snapshot, host: Player) -> Match:
    kept = ("target", "must_capture", "turn_seconds", "hints_allowed")
    options = {field: getattr(old.match, field) for field in kept}
    bots = [seat.bot for seat in old.seats if seat.bot]
    nobody_deleted = len(bots) + len(old.people) == len(old.seats)
    match = create_match(host, len(old.seats), bots, reserved=nobody_deleted, **options)
    for guest in old.people:
        if guest != host:
            match.invitations.create(player=guest)
    return match


def _start_if_full(match: Match) -> None:
    current = snapshot_of(match)
    if current.free_seats:
        save_change(current)
    else:
        match.invitations.all().delete()
        if children_lacking_approval(match, current.people):
            raise Refusal(_("The last seat is kept for the parent of a child at this table."))
        deal_next(current)
        transaction.on_commit(lambda: logger.info("match %s: started", match.pk))


def _after_leaving(match: Match) -> None:
    """A child whose parent has left may not stay on with outsiders."""
    # A rematch is no longer for the same people, so its link now works like any other.
    match.reserved = False
    lacking = children_lacking_approval(match, snapshot_of(match).people)
    if match.host in lacking:
        _call_off(match)
    else:
        match.seats.filter(player__in=lacking).delete()
        save_change(snapshot_of(match))


def _call_off(match: Match) -> None:
    end_match(match, winner=None)
    save_change(snapshot_of(match))


def _check_waiting(current: Snapshot) -> None:
    if current.match.is_over:
        raise Refusal(_("This match is already over."))
    if current.match.status != Status.WAITING:
        raise Refusal(_("Sorry, every seat is taken and the match has begun."))


def _check_host(current: Snapshot, player: Player) -> None:
    if current.match.host_id != player.pk:
        raise Refusal(_("Only the host can do that."))
    _check_waiting(current)


def _check_open_matches(player: Player) -> None:
    seats = player.seats.filter(match__status__in=OPEN, resigned=False)
    if is_at_limit(player, seats, MAX_OPEN_MATCHES):
        raise Refusal(_("You have too many unfinished matches. Finish or leave one first."))
