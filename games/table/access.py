"""Finding a match for a visitor who may see it."""

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from games.models import Match
from games.models.matches import STAGED
from players.models import Block, Player
from players.policy import family_of, is_open_to

from .consent import could_sit
from .daily import is_sealed


def people_in(match: Match) -> list[Player]:
    return list(Player.objects.filter(seats__match=match))


def watchable_match(code: str, visitor: Player) -> Match:
    """The match for a page that shows it, or the 404 or 403 that the visitor gets instead."""
    match = get_object_or_404(Match.objects.exclude(STAGED), code=code)
    check_may_watch(match, visitor)
    return match


def is_blocked_from(match: Match, visitor: Player) -> bool:
    """A block takes nobody's own seat, or their own past matches."""
    blockers = Block.objects.filter(person=family_of(visitor)).values("player")
    theirs = match.seats.filter(Q(player__in=blockers) | Q(player__parent__in=blockers))
    return theirs.exists() and not match.seats.filter(player=visitor).exists()


def may_watch(match: Match, visitor: Player) -> bool:
    open_to_them = is_open_to(people_in(match), visitor) and not is_sealed(match, visitor.pk)
    if is_blocked_from(match, visitor):
        return False
    return open_to_them and (not visitor.parent_id or could_sit(visitor, match))


def check_may_watch(match: Match, visitor: Player) -> None:
    if is_sealed(match, visitor.pk):
        raise PermissionDenied(_("This is a daily deal. Play yours to its end, and then look."))
    if not may_watch(match, visitor):
        raise PermissionDenied(_("This match is only for its players and their families."))
