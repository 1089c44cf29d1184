"""Sending a letter by Web Push. The push service carries it, but only the browser can read it."""

import json
import logging
from email.utils import parseaddr
from fnmatch import fnmatchcase
from functools import cache
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.urls import reverse
from filelock import FileLock

from games.models import Subscription

from .letters import Letter, Outcome

# httpx and webpush are imported where they are used: most homes never push, and they are large.

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 10
# How long the service keeps a message for a phone that is asleep. Left unset, it keeps none.
KEPT_SECONDS = 24 * 3600
# A message has room for 4 KB.
MOST_LETTERS = 800


class Keys(NamedTuple):
    private_pem: str
    public_pem: str
    for_browsers: str


@cache
def keys() -> Keys:
    """Made the first time. Every subscription is tied to them, so they must not change."""
    from webpush.vapid import VAPID

    path = settings.DATA_DIR / "push_keys.json"
    with FileLock(path.with_suffix(".lock")):
        if not path.exists() or not path.read_bytes():
            private, public, for_browsers = VAPID.generate_keys()
            path.touch(mode=0o600)
            path.write_text(json.dumps([private.decode(), public.decode(), for_browsers]))
        return Keys(*json.loads(path.read_bytes()))


def is_allowed(endpoint: str) -> bool:
    import httpx

    try:
        # The sender's own parser, so that the address which is judged is the one that is called.
        url = httpx.URL(endpoint)
    except httpx.InvalidURL:
        return False
    origin = f"{url.scheme}://{url.netloc.decode()}"
    return not url.userinfo and any(fnmatchcase(origin, each) for each in settings.PUSH_SERVICES)


def sealed(subscription: Subscription, text: str) -> tuple[bytes, dict[str, str]]:
    """The body and the headers. Raises ``ValueError`` for keys that no browser made."""
    from webpush import WebPush, WebPushSubscription

    own_keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    to = WebPushSubscription.model_validate({"endpoint": subscription.endpoint, "keys": own_keys})
    private, public, _for_browsers = keys()
    sender = WebPush(private.encode(), public.encode(), _contact(), ttl=KEPT_SECONDS)
    message = sender.get(text, to)
    return message.encrypted, {name: str(value) for name, value in message.headers.items()}


def _contact() -> str:
    """Apple refuses a message that names no sender, or one at localhost."""
    address = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    host = urlsplit(settings.PUBLIC_URL).hostname
    return f"szpaczki@{host}" if host and address.endswith("@localhost") else address


def send(letter: Letter) -> Outcome:
    import httpx

    assert letter.subscription
    if not is_allowed(endpoint := letter.subscription.endpoint):
        return Outcome.GONE
    lines = letter.lines
    path = lines[0].path if len(lines) == 1 else reverse("home")
    body = "\n".join(line.text for line in lines)
    if len(body) > MOST_LETTERS:
        body = body[:MOST_LETTERS] + "…"
    message = {"title": "Szpaczki", "body": body, "path": path, "language": letter.language}
    content, headers = sealed(letter.subscription, json.dumps(message, ensure_ascii=False))
    try:
        # It follows no redirect, and the answer's body is never read.
        with httpx.stream(
            "POST", endpoint, content=content, headers=headers, timeout=TIMEOUT_SECONDS
        ) as response:
            if response.is_success:
                return Outcome.SENT
            if response.status_code in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
                return Outcome.GONE
            cause = str(response.status_code)
    except httpx.HTTPError as error:
        cause = type(error).__name__
    logger.warning("a notification could not be pushed (%s)", cause)
    return Outcome.FAILED
