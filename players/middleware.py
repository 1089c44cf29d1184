"""What a request needs once it is known who makes it."""

from collections.abc import Callable

from django.contrib.auth import get_user
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from . import languages

Handler = Callable[[HttpRequest], HttpResponse]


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
