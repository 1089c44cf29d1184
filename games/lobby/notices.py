"""The page for a refusal."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.models import Match, Status
from games.table.access import people_in
from players.models import Player
from players.policy import may_watch


def notice(request: HttpRequest, message: object, match: Match | None = None) -> HttpResponse:
    """A page that kindly says why not, with a way back to the match if there is one."""
    player = request.user
    if match and match.status != Status.WAITING:
        shown = isinstance(player, Player) and may_watch(people_in(match), player)
        match = match if shown and match.started_at else None
    return render(request, "lobby/notice.html", {"message": message, "match": match})
