"""Finding a match for a visitor who may see it."""

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from games.models import Match
from games.models.matches import STAGED
from players.models import Player
from players.policy import is_open_to

from .consent import could_sit
from .daily import is_sealed


def people_in(match: Match) -> list[Player]:
    return list(Player.objects.filter(seats__match=match))


def watchable_match(code: str, visitor: Player) -> Match:
    """The match for a page that shows it, or the 404 or 403 that the visitor gets instead."""
    match = get_object_or_404(Match.objects.exclude(STAGED), code=code)
    check_may_watch(match, visitor)
    return match


def may_watch(match: Match, visitor: Player) -> bool:
    open_to_them = is_open_to(people_in(match), visitor) and not is_sealed(match, visitor.pk)
    return open_to_them and (not visitor.parent_id or could_sit(visitor, match))


def check_may_watch(match: Match, visitor: Player) -> None:
    if is_sealed(match, visitor.pk):
        raise PermissionDenied(_("This is a daily deal. Play yours to its end, and then look."))
    if not may_watch(match, visitor):
        raise PermissionDenied(_("This match is only for its players and their families."))
