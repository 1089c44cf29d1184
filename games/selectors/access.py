"""Who may see a match, and with whom a child may play."""

from collections.abc import Collection

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from games.models import Match
from players.models import Player


def may_watch(people: Collection[Player], visitor: Player) -> bool:
    """Anyone with the link may, unless a child has a seat: then the players and its family."""
    families = {person.family_id for person in people if person.is_child}
    return not families or visitor.family_id in families or visitor in people


def people_in(match: Match) -> list[Player]:
    return list(Player.objects.filter(seats__match=match))


def watchable_match(code: str, visitor: Player) -> Match:
    """The match for a page that shows it, or the 404 or 403 that the visitor gets instead."""
    match = get_object_or_404(Match, code=code)
    check_may_watch(match, visitor)
    return match


def check_may_watch(match: Match, visitor: Player) -> None:
    if not may_watch(people_in(match), visitor):
        raise PermissionDenied(_("This match is only for its players and their families."))


def may_know(person: Player | None, visitor: Player | AnonymousUser) -> bool:
    """Whether someone in a waiting room may be named to a visitor who does not sit there."""
    if person is None or not person.is_child:
        return True
    return isinstance(visitor, Player) and visitor.family_id == person.family_id


def children_lacking_approval(match: Match, people: Collection[Player]) -> list[Player]:
    """Those who would sit with outsiders while their parent neither sits there nor has agreed."""
    if len({person.family_id for person in people}) <= 1:
        return []
    seated = {person.pk for person in people}
    if match.reserved:
        # The parent may simply be the slower one to press the button.
        seated.update(match.invitations.values_list("player", flat=True))
    approved = set(match.approvals.filter(granted=True).values_list("child", flat=True))
    return [
        person
        for person in people
        if person.is_child and person.parent_id not in seated and person.pk not in approved
    ]
