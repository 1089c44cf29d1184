"""With whom a child may sit: the family, anyone at the parent's table, and whom they allow."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from games.models import Match
from players.models import Player, Trust
from players.policy import family_of


class Party(NamedTuple):
    """An account at a table, with the names that were typed for others on its device."""

    player: Player
    typed_names: tuple[str, ...] = ()


class Stranger(NamedTuple):
    """An account or, with a typed name, somebody on its device. Each needs a yes of their own."""

    player: Player
    typed_name: str = ""


def parties_at(match: Match) -> list[Party]:
    seats = list(match.seats.select_related("player"))
    return [
        Party(player, tuple(s.label for s in seats if s.label and s.companion_of_id == player.pk))
        for player in (seat.player for seat in seats)
        if player
    ]


def strangers_to(child: Player, match: Match, company: Iterable[Party]) -> list[Stranger]:
    """Those whom the parent has not allowed. A standing yes is for an account, not a typed name."""
    outsiders = [party for party in company if family_of(party.player) != child.parent_id]
    if not (child.parent_id and outsiders):
        return []
    allowed: set[tuple[int | None, str]] = set(
        match.approvals.filter(child=child, granted=True).values_list("person", "typed_name")
    )
    if (None, "") in allowed:
        return []
    allowed |= {(trust.person_id, "") for trust in Trust.objects.filter(parent=child.parent_id)}
    return [
        Stranger(player, name)
        for player, typed_names in outsiders
        for name in ("", *typed_names)
        if (player.pk, name) not in allowed
    ]


def unapproved(
    match: Match, company: Collection[Party], present: Collection[int]
) -> list[tuple[Player, Stranger]]:
    """Each child whose parent is not among those present, with each of their strangers."""
    children = [party.player for party in company if party.player.parent_id not in (None, *present)]
    return [(child, each) for child in children for each in strangers_to(child, match, company)]


def could_sit(child: Player, match: Match, instead_of: Player | None = None) -> bool:
    """An upload counts as its owner's table, since nothing is known of the names in it."""
    company = [Party(match.host)] if match.imported and match.host else parties_at(match)
    company = [party for party in company if party.player != instead_of]
    if any(party.player.pk in (child.pk, child.parent_id) for party in company):
        return True
    return not strangers_to(child, match, company)
