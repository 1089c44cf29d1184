from collections.abc import Callable

from django.contrib.auth import get_user
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin

Handler = Callable[[HttpRequest], HttpResponse]


def players_language(get_response: Handler) -> Handler:
    """A player's chosen language follows them to every device, whatever its browser asks for."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if language := getattr(request.user, "language", ""):
            translation.activate(language)
            request.LANGUAGE_CODE = language
        return get_response(request)

    return middleware


class DeletedMeanwhile(MiddlewareMixin):
    """An account can be deleted on one device while a request from another is adding to it."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, IntegrityError) and request.user != get_user(request):
            return redirect("login")
        return None
