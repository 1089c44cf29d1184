"""Who is behind a socket, and whether they still are. A socket outlives its handshake's cookie."""

from collections.abc import Collection
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from .models import Attempt, Player, Ticket


class Login(NamedTuple):
    session_key: str
    player_id: int
    password_hash: str


class LoggedOut(Exception):
    pass


def open_logins(session_keys: Collection[str]) -> dict[str, tuple[Player, Login]]:
    """Django's ``get_user`` for a crowd: two queries for all of them, instead of two each."""
    rows = Session.objects.filter(pk__in=session_keys, expire_date__gt=timezone.now())
    sessions = {
        row.pk: data
        for row in rows
        if (data := row.get_decoded()).get(BACKEND_SESSION_KEY) in settings.AUTHENTICATION_BACKENDS
    }
    player_ids = {key: int(data[SESSION_KEY]) for key, data in sessions.items()}
    players = Player.objects.filter(is_active=True).in_bulk(list(player_ids.values()))
    return {
        key: (player, Login(key, player.pk, player.password))
        for key, data in sessions.items()
        if (player := players.get(player_ids[key]))
        and constant_time_compare(data.get(HASH_SESSION_KEY, ""), player.get_session_auth_hash())
    }


def ended_among(logins: Collection[Login]) -> set[Login]:
    """A login ends at the moment of a logout, a change of password or a deactivation."""
    if not logins:
        return set()
    keys, player_ids, _hashes = zip(*logins, strict=True)
    sessions = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    players = Player.objects.filter(pk__in=player_ids, is_active=True)
    open_keys = set(sessions.values_list("pk", flat=True))
    hashes = dict(players.values_list("pk", "password"))
    return {
        login
        for login in logins
        if login.session_key not in open_keys or hashes.get(login.player_id) != login.password_hash
    }


def log_out_everywhere(child: Player) -> None:
    """Sessions are tied to the password's hash, and even an unusable one is new each time."""
    child.set_unusable_password()
    child.save(update_fields=["password"])
    child.tickets.all().delete()


def end_logins_of(player: Player) -> None:
    """For when the password must stay as it is. It reads every session, so it is for rare use."""
    sessions = Session.objects.filter(expire_date__gt=timezone.now()).iterator()
    own = [row.pk for row in sessions if row.get_decoded().get(SESSION_KEY) == str(player.pk)]
    Session.objects.filter(pk__in=own).delete()
    player.forget_devices()


def forget_expired() -> None:
    SessionStore.clear_expired()
    for model in (Ticket, Attempt):
        model.objects.filter(expires_at__lt=timezone.now()).delete()
