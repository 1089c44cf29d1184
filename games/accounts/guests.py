"""What becomes of a guest's matches when they log in to an account, or stay away."""

from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Invitation, Match, Seat
from games.models.matches import OPEN
from games.table.consent import could_sit, parties_at
from games.table.lifecycle import Redraw
from games.table.writer import apply
from players.models import Player
from players.policy import kept_from

from .deletion import delete_account, leave_open_matches

GUEST_LIFE = timedelta(days=30)


def on_login(request: HttpRequest, user: Player, **signal: Any) -> None:
    guest = getattr(request, "guest", None)
    if not guest or guest.pk == user.pk:
        return
    with transaction.atomic():
        theirs = Match.objects.filter(pk__in=guest.seats.values("match"), status__in=OPEN)
        moved = [_move(match, guest, user) for match in theirs.select_for_update().order_by("pk")]
        # Nobody can be that guest again, so their rivals would wait in vain.
        leave_open_matches(guest)
    if any(moved):
        messages.success(request, _("Your unfinished matches have come with you."))
    if not all(moved):
        lost = _("A match that you began as a guest is given up, as this account cannot sit in it.")
        messages.warning(request, lost)


def _move(match: Match, guest: Player, account: Player) -> bool:
    if match.daily_id or any(party.player == account for party in parties_at(match)):
        return False
    removed = match.invitations.filter(player=account, outcome=Invitation.Outcome.REMOVED)
    if removed or match.approvals.filter(person=account, typed_name="", refused=True):
        return False
    if kept_from(account).filter(seats__match=match):
        return False
    if account.parent_id and not could_sit(account, match, instead_of=guest):
        return False
    for field in ("player", "controller", "companion_of"):
        match.seats.filter(**{field: guest}).update(**{field: account})
    match.invitations.filter(player=account).delete()
    Match.objects.filter(pk=match.pk, host=guest).update(host=account)
    for child in match.approvals.filter(person=guest).values_list("child", flat=True):
        match.approvals.filter(child=child, person=account).delete()
    match.approvals.filter(person=guest).update(person=account)
    apply(match.pk, Redraw())
    return True


def clear_idle_guests() -> None:
    long_ago = timezone.now() - GUEST_LIFE
    alive = Q(match__touched_at__gt=long_ago)
    alive |= Q(match__days_per_move__isnull=False, match__due_at__gt=timezone.now())
    playing = Exists(Seat.objects.filter(alive, player=OuterRef("pk")))
    for guest in Player.objects.filter(~playing, is_guest=True, last_login__lt=long_ago):
        delete_account(guest)
