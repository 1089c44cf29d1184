"""Which language a request is answered in."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import get_language_from_request


def of_device(accept_language: str) -> str:
    """What the browser asks for, whatever the footer's switch has left in a cookie."""
    request = HttpRequest()
    request.META["HTTP_ACCEPT_LANGUAGE"] = accept_language
    return get_language_from_request(request)


def of_player(player: Any, request: HttpRequest) -> str:
    return player.language or of_device(request.headers.get("Accept-Language", ""))


def picked_by_visitor(request: HttpRequest) -> str:
    """With the footer's switch, before they had an account to keep it in."""
    picked = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    return picked if picked in dict(settings.LANGUAGES) else ""


def remember(response: HttpResponseBase, language: str) -> None:
    """For this device's pages after a logout."""
    name, secure = settings.LANGUAGE_COOKIE_NAME, settings.LANGUAGE_COOKIE_SECURE
    if language:
        response.set_cookie(name, language, settings.LANGUAGE_COOKIE_AGE, secure=secure)
    else:
        response.delete_cookie(name)
