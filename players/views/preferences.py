"""A player's own settings."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django.views.i18n import set_language

from .. import languages
from ..access import PlayerRequest
from ..forms import ChildSettingsForm, SettingsForm
from ..models import Player
from ..policy import rights_of


@login_required
def edit(request: PlayerRequest) -> HttpResponse:
    form_class = SettingsForm if rights_of(request.user).manage_account else ChildSettingsForm
    form = form_class(request.POST or None, instance=request.user)
    if form.is_valid():
        player = form.save()
        with translation.override(languages.of_player(player, request)):
            messages.success(request, _("Saved."))
        languages.remember(response := redirect("settings"), player.language)
        return response
    return render(request, "players/settings.html", {"form": form})


@login_required
@require_POST
def switch(request: PlayerRequest) -> HttpResponse:
    """Flips one setting from the table's menu, without leaving the table."""
    name, value = request.POST.get("name", ""), request.POST.get("value")
    if name not in (*Player.SWITCHES, "one_tap_offered") or value not in ("on", "off"):
        return HttpResponseBadRequest("Expected the name of a switch, and on or off.")
    Player.objects.filter(pk=request.user.pk).update(**{name: value == "on"})
    return HttpResponse(status=204)


@require_POST
def language(request: HttpRequest) -> HttpResponse:
    chosen = request.POST.get("language")
    if isinstance(request.user, Player) and chosen in dict(settings.LANGUAGES):
        Player.objects.filter(pk=request.user.pk).update(language=chosen)
    return set_language(request)
