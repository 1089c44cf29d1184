"""One month of daily deals: a player's calendar, and their family's results side by side."""

from calendar import Calendar
from datetime import date, timedelta
from typing import NamedTuple

from django.utils.timezone import localdate

from games.models import Match
from players.circles import family_and_classes
from players.models import Player

from .services import is_playable


class Day(NamedTuple):
    date: date
    match: Match | None
    is_playable: bool


class Member(NamedTuple):
    person: Player
    match: Match | None
    """Theirs of the chosen day."""
    points: int
    """In the month's deals that were not late."""


class Month:
    def __init__(self, player: Player, chosen: date) -> None:
        self.player, self.chosen = player, chosen
        self.first = chosen.replace(day=1)
        matches = Match.objects.filter(
            host__in=player.family().filter(is_active=True),
            daily__day__year=chosen.year,
            daily__day__month=chosen.month,
        )
        self._matches = {
            (match.host, match.daily.day): match
            for match in matches.select_related("daily", "host").order_by("host")
            if match.daily and match.host
        }

    def weeks(self) -> list[list[Day | None]]:
        def day(each: date) -> Day | None:
            own = Day(each, self._matches.get((self.player, each)), is_playable(each))
            return own if each.month == self.first.month else None

        weeks = Calendar().monthdatescalendar(self.first.year, self.first.month)
        return [list(map(day, week)) for week in weeks]

    def weekdays(self) -> list[date]:
        return Calendar().monthdatescalendar(self.first.year, self.first.month)[0]

    def day_before(self) -> date | None:
        day = self.first - timedelta(days=1)
        is_played = self.player.hosted_matches.filter(daily__day__lte=day).exists
        return day if is_playable(day) or is_played() else None

    def day_after(self) -> date | None:
        day = (self.first + timedelta(days=31)).replace(day=1)
        return day if day <= localdate() else None

    def families(self) -> list[tuple[str, list[Member]]]:
        """The family and each class, where anybody but the player has a result this month."""
        groups = family_and_classes(self.player)
        tables = ((title, self._members(set(people))) for title, people in groups)
        return [(title, members) for title, members in tables if len(members) > 1]

    def _members(self, people: set[Player]) -> list[Member]:
        points = {self.player: 0}
        own = self._matches.get((self.player, self.chosen))
        # The chosen day's points would say how good its cards are.
        unseen = None if own and own.is_over else self.chosen
        for (person, day), match in self._matches.items():
            if person in people and match.has_replay:
                counted = 0 if match.late or day == unseen else match.score[0]
                points[person] = points.get(person, 0) + counted
        return [Member(p, self._matches.get((p, self.chosen)), n) for p, n in points.items()]
