"""Secrets that work once: the code that logs a child's device in, and the set-up link."""

import hashlib
import secrets
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from .models import Player, Ticket

CODE_MINUTES = 10
# Nothing that reads as something else: no 0 or O, no 1, I or L.
_CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"


def issue_login_code(child: Player) -> str:
    code = "".join(secrets.choice(_CODE_ALPHABET) for _ in range(6))
    child.tickets.all().delete()
    _issue(code, child, timedelta(minutes=CODE_MINUTES))
    return code


def redeem_login_code(child: Player, code: str) -> bool:
    return _redeem("".join(filter(str.isalnum, code)).upper(), child)


def issue_setup_ticket() -> str | None:
    if _has_administrator():
        return None
    token = secrets.token_urlsafe(18)
    _issue(token, None, timedelta(days=7))
    return token


def is_setup_ticket(token: str) -> bool:
    return _valid(token, None).exists() and not _has_administrator()


def redeem_setup_ticket(token: str) -> bool:
    redeemed = _redeem(token, None) and not _has_administrator()
    if redeemed:
        Ticket.objects.filter(child=None).delete()
    return redeemed


def _has_administrator() -> bool:
    return Player.objects.filter(is_superuser=True, is_active=True).exists()


def _issue(secret: str, child: Player | None, lifetime: timedelta) -> None:
    Ticket.objects.create(digest=_digest(secret), child=child, expires_at=timezone.now() + lifetime)


def _redeem(secret: str, child: Player | None) -> bool:
    # Of two who race for one ticket, only one deletes its row.
    deleted, _ = _valid(secret, child).delete()
    return deleted > 0


def _valid(secret: str, child: Player | None) -> QuerySet[Ticket]:
    return Ticket.objects.filter(digest=_digest(secret), child=child, expires_at__gt=timezone.now())


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
