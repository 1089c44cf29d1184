"""The waiting room: making a match and filling its seats."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games.models import Match, Seat, Status
from games.models.matches import OPEN
from games.table.access import people_in
from games.table.consent import Party, parties_at
from games.table.locks import is_at_limit
from games.table.refusals import Refusal
from players.models import Player

from . import seating
from .approvals import ask_parents
from .queries import acquaintances
from .seating import Outcome, check_waiting, free_seats, locked, start_if_full

MAX_OPEN_MATCHES = 50
_KEPT_IN_A_REMATCH = (
    *("target", "must_capture", "turn_seconds", "days_per_move", "hints_allowed", "open_hands"),
)
REMOVED = _("The host has taken you off this table.")
ALONE = _("The host has taken somebody on your device off this table.")


@transaction.atomic
def create_match(
    host: Player,
    seats: int,
    bots: Sequence[str] = (),
    companions: Sequence[str] = (),
    **options: Any,
) -> Match:
    """``options`` are fields of the match: target, must_capture, turn_seconds and so on."""
    match = _set_table(host, seats, bots, **options)
    for name in companions:
        seating.seat_companion(match, host, name, seating.child_named(host, name))
    start_if_full(match)
    return match


def _set_table(host: Player, seats: int, bots: Sequence[str], **options: Any) -> Match:
    _check_open_matches(host)
    match = Match.objects.create(host=host, seat_count=seats, totals=[0] * seats, **options)
    match.seats.create(number=0, player=host, controller=host)
    for number, bot in enumerate(bots, start=seats - len(bots)):
        match.seats.create(number=number, bot=bot)
    return match


def join(match_id: int, player: Player) -> None:
    with locked(match_id) as match:
        if player in people_in(match):
            return
        check_waiting(match)
        invitation = match.invitations.filter(player=player).first()
        if invitation and invitation.outcome == Outcome.REMOVED:
            raise Refusal(REMOVED)
        if match.reserved and not invitation:
            raise Refusal(_("The seats in a rematch are kept for its players."))
        seating.check_welcome(match, player)
        _check_open_matches(player)
        companions = _former_companions(match, player)[: len(free_seats(match)) - 1]
        party = Party(player, tuple(seat.label for seat in companions if seat.label))
        children = [Party(seat.player) for seat in companions if seat.player]
        if not (wait := ask_parents(match, [*parties_at(match), party, *children], player)):
            match.seats.create(number=free_seats(match)[0], player=player, controller=player)
            match.invitations.filter(player=player).delete()
            for seat in companions:
                seating.seat_companion(match, player, seat.name, seat.player)
            start_if_full(match)
            return
    # Outside the transaction, which must keep the requests to the parents.
    raise wait


def add_companion(match_id: int, player: Player, name: str) -> None:
    """Gives a seat to someone who is here, on the device of a player who has one."""
    with locked(match_id) as match:
        _check_seated(match, player)
        if match.reserved:
            raise Refusal(_("The seats in a rematch are kept for its players."))
        child = seating.child_named(player, name)
        if child and match.invitations.filter(player=child, outcome=Outcome.REMOVED):
            raise Refusal(REMOVED)
        if not child and match.invitations.filter(player=player, outcome=Outcome.ALONE):
            raise Refusal(ALONE)
        if not (
            wait := ask_parents(match, seating.company_with(match, player, name, child), player)
        ):
            seating.seat_companion(match, player, name, child)
            start_if_full(match)
            return
    raise wait


def add_bot(match_id: int, host: Player, bot: str) -> None:
    with locked(match_id) as match:
        _check_host(match, host)
        match.seats.create(number=free_seats(match)[-1], bot=bot)
        start_if_full(match)


def remove(match_id: int, player: Player, seat_id: int) -> None:
    """The host frees any seat, and anybody those of the people on their own device."""
    with locked(match_id) as match:
        seat = match.seats.filter(pk=seat_id).first()
        is_own = seat and seat.companion_of_id == player.pk
        if not is_own:
            _check_host(match, player)
        check_waiting(match)
        if not seat or seat.player == player:
            return
        seat.delete()
        if seat.player and not is_own:
            seating.unseat(match, seat.player)
            seating.note(match, seat.player, Outcome.REMOVED)
        elif seat.companion_of and not is_own:
            seating.note(match, seat.companion_of, Outcome.ALONE)
        seating.after_leaving(match)


def leave(match_id: int, player: Player) -> None:
    """Gives up a seat or an invitation. When the host leaves, the match is off."""
    with locked(match_id) as match:
        own = match.invitations.filter(player=player)
        own.filter(outcome=Outcome.CALLED_OFF).delete()
        declined = own.filter(outcome=Outcome.OPEN).update(outcome=Outcome.DECLINED)
        match.approvals.filter(asked_by=player, granted=False, refused=False).delete()
        if player in people_in(match) and not match.is_over:
            check_waiting(match)
            _walk_out(match, player)
        elif declined and match.status == Status.WAITING:
            seating.after_leaving(match)


def _walk_out(match: Match, player: Player) -> None:
    if player.pk == match.host_id:
        seating.call_off(match)
    else:
        seating.unseat(match, player)
        seating.note(match, player, Outcome.DECLINED)
        seating.after_leaving(match)


def invite(match_id: int, player: Player, invited_id: int) -> None:
    """The host invites whom they know, and any parent at the table their own children."""
    with locked(match_id) as match:
        if invited := player.children.filter(pk=invited_id).first():
            _check_seated(match, player)
        else:
            _check_host(match, player)
            invited = acquaintances(player).filter(pk=invited_id).first()
        if not invited:
            raise Refusal(_("You can invite your family and people you have played with."))
        removed = match.invitations.filter(player=invited, outcome=Outcome.REMOVED)
        if removed or match.reserved:
            _check_host(match, player)
        if invited not in people_in(match):
            seating.check_welcome(match, invited)
            seating.send_invitation(match, invited)


def rematch(match_id: int, player: Player) -> Match:
    """The one match that follows this one. The first to ask makes it, and the rest join it."""
    with locked(match_id) as old:
        if not old.is_over or not old.seats.filter(player=player, companion_of=None):
            raise Refusal(_("Only the players can ask for a rematch, once the match is over."))
        # An offer that was called off or cleared away can be made again.
        offered = Match.objects.exclude(status=Status.ABANDONED, started_at=None)
        if not (new := offered.filter(code=old.rematch_code).first()):
            new = _offer_rematch(old, player)
            seating.show_offer(new)
    join(new.pk, player)
    return new


def _offer_rematch(old: Match, host: Player) -> Match:
    if old.daily_id:
        raise Refusal(_("The daily deal is played once. There is a new one tomorrow."))
    seats = list(old.seats.select_related("player"))
    if not all(seat.known_name and (not seat.player or seat.player.is_active) for seat in seats):
        raise Refusal(_("There can be no rematch, as one of the players has no account any more."))
    seating.check_welcome(old, host)
    options = {field: getattr(old, field) for field in _KEPT_IN_A_REMATCH}
    bots = [seat.bot for seat in seats if seat.bot]
    match = _set_table(host, old.seat_count, bots, reserved=True, rematch_of=old, **options)
    for seat in _former_companions(match, host):
        seating.seat_companion(match, host, seat.name, seat.player)
    for seat in seats:
        if seat.player and seat.player != host and not seat.companion_of_id:
            seating.send_invitation(match, seat.player)
    start_if_full(match)
    return match


def _former_companions(match: Match, player: Player) -> list[Seat]:
    """Those who come to a rematch with this player. A child who has grown up is only a name."""
    seats = Seat.objects.filter(match=match.rematch_of_id or 0, companion_of=player)
    return [
        seat if not seat.player or seat.player.parent_id == player.pk else Seat(label=seat.name)
        for seat in seats.exclude(player__in=people_in(match))
    ]


def _check_host(match: Match, player: Player) -> None:
    if match.host_id != player.pk:
        raise Refusal(_("Only the host can do that."))
    check_waiting(match)


def _check_seated(match: Match, player: Player) -> None:
    check_waiting(match)
    if not match.seats.filter(player=player, companion_of=None):
        raise Refusal(_("Take a seat yourself first."))


def _check_open_matches(player: Player) -> None:
    seats = player.seats.filter(match__status__in=OPEN, resigned=False)
    if is_at_limit(player.pk, seats, MAX_OPEN_MATCHES):
        raise Refusal(_("You have too many unfinished matches. Finish or leave one first."))
