"""Making a match, and the buttons of its waiting room."""

from collections.abc import Callable
from functools import wraps

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from games.lobby import services
from games.lobby.forms import NewMatchForm
from games.models import Match
from games.models.matches import BOT_NAMES
from games.table.refusals import Damaged, Refusal
from players.access import PlayerRequest, View, own_child

from .notices import notice
from .presets import CLOCKS, LENGTHS


@login_required
def new_match(request: PlayerRequest) -> HttpResponse:
    form = NewMatchForm(request.user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            return redirect(services.create_match(request.user, **form.cleaned_data))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    context = {"form": form, "bots": BOT_NAMES, "lengths": LENGTHS, "clocks": CLOCKS}
    return render(request, "lobby/new_match.html", context)


def match_button(act: Callable[[PlayerRequest, Match], Match | str | None]) -> View:
    """A POST that acts on a match, then goes where the action says, or else back to the match."""

    @require_POST
    @wraps(act)
    def view(request: PlayerRequest, code: str) -> HttpResponse:
        match = get_object_or_404(Match, code=code)
        if not request.user.is_authenticated:
            return redirect_to_login(match.get_absolute_url())
        try:
            return redirect(act(request, match) or match)
        except Damaged:
            raise
        except Refusal as refusal:
            return notice(request, refusal, match)

    return view


@match_button
def join(request: PlayerRequest, match: Match) -> None:
    services.join(match.pk, request.user)


@match_button
def leave(request: PlayerRequest, match: Match) -> str:
    services.leave(match.pk, request.user)
    return "home"


@match_button
def add_bot(request: PlayerRequest, match: Match) -> None:
    if (bot := request.POST.get("bot", "")) not in BOT_NAMES:
        raise BadRequest("There is no such bot.")
    services.add_bot(match.pk, request.user, bot)


@match_button
def remove(request: PlayerRequest, match: Match) -> None:
    services.remove(match.pk, request.user, _posted_id(request, "seat"))


@match_button
def invite(request: PlayerRequest, match: Match) -> None:
    services.invite(match.pk, request.user, _posted_id(request, "player"))


@match_button
def answer_for_child(request: PlayerRequest, match: Match) -> str | None:
    child = own_child(request, _posted_id(request, "child"))
    services.answer_for_child(match.pk, child, granted=request.POST.get("answer") == "yes")
    return "home" if request.POST.get("from") == "home" else None


@match_button
def rematch(request: PlayerRequest, match: Match) -> Match:
    return services.rematch(match.pk, request.user)


def _posted_id(request: PlayerRequest, name: str) -> int:
    try:
        return int(request.POST.get(name, ""))
    except ValueError:
        raise BadRequest(f"“{name}” must be a number.") from None
