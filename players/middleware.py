"""What a request needs once it is known who makes it."""

from collections.abc import Callable
from datetime import timedelta

from django.contrib.auth import get_user
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone, translation
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from . import devices, languages
from .models import Player

Handler = Callable[[HttpRequest], HttpResponse]

# What a child may reach while playing on the parent's login: the games, and the way out.
_OPEN_WHEN_LOCKED = {
    *("home", "rules", "lesson", "lesson-step", "lesson-done", "privacy", "javascript-catalog"),
    *("match", "rematch", "leave", "add-bot", "add-companion", "remove", "invite"),
    *("replay", "review", "sheet", "switch", "language", "healthz", "who", "unlock", "logout"),
    *(
        "missed",
        "match-review",
        "waiting-matches",
        "manifest",
        "service-worker",
        "offline",
        "stop-mail",
    ),
}


def lasting_logins(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        devices.restore_childs_login(request)
        # For whoever hears of a login, by when request.user is the new one.
        request.guest = _visiting_guest(request)  # type: ignore[attr-defined]
        response = get_response(request)
        devices.note_login(request, response)
        return response

    return middleware


def _visiting_guest(request: HttpRequest) -> Player | None:
    """A guest's ``last_login`` is their last visit, to within a day."""
    if not (isinstance(guest := request.user, Player) and guest.is_guest):
        return None
    if not guest.last_login or timezone.now() - guest.last_login > timedelta(days=1):
        Player.objects.filter(pk=guest.pk).update(last_login=timezone.now())
    return guest


class ParentsLock(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        assert request.resolver_match
        if not devices.is_locked(request) or request.resolver_match.view_name in _OPEN_WHEN_LOCKED:
            return None
        return devices.ask_for_pin(request)


def players_language(get_response: Handler) -> Handler:
    """A player's chosen language follows them to every device, whatever its browser asks for."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.user.is_authenticated:
            request.LANGUAGE_CODE = languages.of_player(request.user, request)
            translation.activate(request.LANGUAGE_CODE)
        return get_response(request)

    return middleware


def private_pages(get_response: Handler) -> Handler:
    """No browser keeps a player's page, for Back to show to the next person."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.user.is_authenticated:
            add_never_cache_headers(response)
        return response

    return middleware


class DeletedMeanwhile(MiddlewareMixin):
    """An account can be deleted on one device while a request from another is adding to it."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, IntegrityError) and request.user != get_user(request):
            return redirect("login")
        return None
