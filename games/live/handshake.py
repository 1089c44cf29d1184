"""A socket before it is let in: where it comes from, and its wait at the door."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any

from channels.exceptions import StopConsumer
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


@asynccontextmanager
async def queue_at(
    door: asyncio.Semaphore, receive: Callable[[], Awaitable[object]]
) -> AsyncIterator[None]:
    """Skips a socket that gave up waiting, or a long queue would fill with them and never clear."""
    # Until it is accepted, all that a socket can say is that it has closed.
    closed = asyncio.ensure_future(receive())
    try:
        async with door:
            if not closed.cancel():
                raise StopConsumer
            yield
    finally:
        closed.cancel()


def _header(scope: Scope, name: bytes) -> str:
    return b",".join(value for key, value in scope["headers"] if key == name).decode("latin-1")
