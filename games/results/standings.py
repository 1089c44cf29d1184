"""Reading ratings: each player's present one, the leaderboard and the family's table."""

from typing import NamedTuple

from django.db.models import Case, Count, OuterRef, QuerySet, Subquery, When

from games.models import Rating, Seat
from games.models.results import PROVISIONAL_MATCHES
from players.models import Player
from players.policy import listed

from .terms import COUNTED, FINISHED, WON

CHART_MATCHES = 100


class Relative(NamedTuple):
    player: Player
    matches: int
    wins: int
    rating: Rating | None


def present_ratings(players: QuerySet[Player]) -> QuerySet[Rating]:
    """Of those who have one and do not hide it."""
    last = Rating.objects.filter(account=OuterRef("pk")).order_by("-number").values("pk")[:1]
    shown = players.filter(hide_rating=False).annotate(last=Subquery(last))
    return Rating.objects.filter(pk__in=shown.values("last"))


def leaderboard() -> QuerySet[Rating]:
    """Adults only, the best first, with provisional ratings after all the others."""
    provisional = Case(When(number__lt=PROVISIONAL_MATCHES, then=1), default=0)
    ratings = present_ratings(Player.objects.filter(listed(), is_active=True))
    return ratings.select_related("seat__player").order_by(provisional, "-mu", "account")


def family_table(people: QuerySet[Player]) -> list[Relative]:
    """By wins, so that matches with bots and hints count too. Empty for a family of one."""
    family = people.order_by("name_key")
    if len(family) == 1:
        return []
    ratings = {rating.account: rating for rating in present_ratings(family)}
    seats = Seat.objects.filter(COUNTED, FINISHED, player__in=family).values_list("player")
    counts = seats.annotate(matches=Count("pk"), wins=Count("pk", filter=WON))
    records = {player_id: (matches, wins) for player_id, matches, wins in counts}
    table = [
        Relative(member, *records.get(member.pk, (0, 0)), ratings.get(member.pk))
        for member in family
    ]
    return sorted(table, key=lambda row: (-row.wins, row.matches))


def recent_ratings(player: Player) -> list[Rating]:
    """The oldest first."""
    if player.hide_rating:
        return []
    return list(Rating.objects.filter(account=player.pk).order_by("-number")[:CHART_MATCHES])[::-1]
