"""What a socket's opening request says about where it comes from."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import get_language_from_request

from players.models import Player
from szpaczki_site import hosts

Scope = dict[str, Any]


def is_from_our_page(scope: Scope) -> bool:
    """Cookies go with a socket from any site, so the Origin must be ours, port and all."""
    host, origin = _header(scope, b"host").lower(), _header(scope, b"origin").lower()
    if settings.PUBLIC_URL:
        return origin == settings.PUBLIC_URL
    return hosts.is_known(host) and origin in (f"http://{host}", f"https://{host}")


def language_of(scope: Scope, player: Player) -> str:
    request = HttpRequest()
    request.COOKIES = scope["cookies"]
    request.META["HTTP_ACCEPT_LANGUAGE"] = _header(scope, b"accept-language")
    return player.language or get_language_from_request(request)


def _header(scope: Scope, name: bytes) -> str:
    return b",".join(value for key, value in scope["headers"] if key == name).decode("latin-1")
