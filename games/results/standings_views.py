"""A player's profile, and the leaderboard."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from games.models import Rating
from games.models.results import FIRST_RATING, PROVISIONAL_MATCHES
from games.models.seats import BOT_NAMES
from games.results import standings
from games.results.accuracy import accuracy_of
from games.results.charts import Chart, line_chart
from games.results.profile import Career, career_of, scoring_of, visible_to
from games.results.terms import COMPANIES, POINT_NAMES, percent
from players.access import PlayerRequest
from players.circles import family_and_classes
from players.models import Player

RIVALS_A_PAGE = 10
PLACES_A_PAGE = 25


@login_required
def profile(request: PlayerRequest, player_id: int) -> HttpResponse:
    visible = visible_to(request.user)
    player = get_object_or_404(visible, pk=player_id)
    career, scoring = career_of(player), scoring_of(player)
    recent = standings.recent_ratings(player)
    accuracy = accuracy_of(player)
    context = {
        "accuracy": accuracy,
        "accuracy_chart": _accuracy_chart(accuracy.by_match) if accuracy else None,
        "player": player,
        "is_blocked": request.user.blocks.filter(person=player).exists(),
        "career": career,
        "companies": [
            (name, career.against(bots=key == "bots")) for key, name in COMPANIES.items()
        ],
        "scoring": scoring,
        "points": [
            (POINT_NAMES[point], count, percent(count, scoring.deals))
            for point, count in scoring.points.items()
        ],
        "rating": recent[-1] if recent else None,
        "chart": _rating_chart(recent) if recent else None,
        "provisional_matches": PROVISIONAL_MATCHES,
        **_rivals(career, visible, request.GET.get("page")),
    }
    return render(request, "results/profile.html", context)


def _rating_chart(recent: list[Rating]) -> Chart:
    """By matches and not by dates, which would tell strangers when somebody plays."""
    first = recent[0]
    points = [first.points - first.change, *(rating.points for rating in recent)]
    numbers = range(first.number - 1, first.number + len(recent))
    return line_chart(numbers, [points], floor=min(FIRST_RATING, *points))


def _accuracy_chart(by_match: list[int]) -> Chart:
    return line_chart(range(1, len(by_match) + 1), [by_match], floor=min(50, *by_match))


def _rivals(career: Career, visible: QuerySet[Player], page_number: str | None) -> dict[str, Any]:
    rivalries = career.rivalries()
    by_rival = {rivalry.rival: rivalry for rivalry in rivalries}
    met = [rival for rival in by_rival if rival not in BOT_NAMES]
    visible_ids = set(visible.filter(pk__in=met).values_list("pk", flat=True))
    shown = [rivalry for rivalry in rivalries if rivalry.rival in visible_ids]
    page = Paginator(shown, RIVALS_A_PAGE).get_page(page_number)
    people = Player.objects.in_bulk([rivalry.rival for rivalry in page])
    return {
        "bots": [(name, by_rival[bot]) for bot, name in BOT_NAMES.items() if bot in by_rival],
        "people": [(people[each.rival], each) for each in page if each.rival in people],
        "page": page,
    }


@login_required
def leaderboard(request: PlayerRequest) -> HttpResponse:
    groups = family_and_classes(request.user)
    context = {
        "families": [(title, standings.family_table(people)) for title, people in groups],
        "page": Paginator(standings.leaderboard(), PLACES_A_PAGE).get_page(request.GET.get("page")),
        "provisional_matches": PROVISIONAL_MATCHES,
    }
    return render(request, "results/leaderboard.html", context)
