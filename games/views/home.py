from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from games.models.matches import BOT_NAMES
from games.selectors import lobby
from players.forms import SignupForm
from players.models import Player

_BOT_BLURBS = {
    "chick": _("Just learning"),
    "sparrow": _("A fair fight"),
    "starling": _("Knows the tricks"),
    "owl": _("Forgets nothing"),
}


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player = request.user
    if not isinstance(player, Player):
        return render(request, "games/welcome.html", {"form": SignupForm()})
    open_matches = lobby.open_matches(player)
    # A bird leads back to its unfinished match, or a child's every tap would leave another behind.
    duels = {
        seat.bot: match
        for match, _waits in reversed(open_matches)
        for seat in match.seats.all()
        if match.seat_count == 2
    }
    context = {
        "bots": [(bot, name, _BOT_BLURBS[bot], duels.get(bot)) for bot, name in BOT_NAMES.items()],
        "requests": lobby.requests_to_parent(player),
        "invitations": lobby.invitations(player),
        "open_matches": open_matches,
        "open_tables": lobby.open_tables(player),
        "recent_matches": lobby.recent_matches(player),
    }
    return render(request, "games/home.html", context)
