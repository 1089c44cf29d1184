"""Who is behind a socket, and whether they still are. A socket outlives its handshake's cookie."""

from collections.abc import Collection
from typing import NamedTuple

from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection
from django.http import HttpRequest
from django.utils import timezone

from .models import Attempt, Player, Ticket


class Login(NamedTuple):
    session_key: str
    player_id: int
    password_hash: str

    def holds(self) -> bool:
        """False from the moment of a logout, a change of password or a deactivation."""
        # Plain SQL, since this runs before every move and the ORM costs ten times the query.
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT 1 FROM players_player, django_session WHERE id = %s AND password = %s"
                " AND is_active AND session_key = %s",
                [self.player_id, self.password_hash, self.session_key],
            )
            return cursor.fetchone() is not None


def open_login(session_key: str | None) -> tuple[Player, Login] | None:
    request = HttpRequest()
    request.session = SessionStore(session_key)
    player = get_user(request)
    if not isinstance(player, Player) or not session_key:
        return None
    return player, Login(session_key, player.pk, player.password)


def ended_among(logins: Collection[Login]) -> set[Login]:
    sessions = Session.objects.filter(
        pk__in=[login.session_key for login in logins], expire_date__gt=timezone.now()
    )
    players = Player.objects.filter(pk__in=[login.player_id for login in logins], is_active=True)
    keys = set(sessions.values_list("pk", flat=True))
    hashes = dict(players.values_list("pk", "password"))
    return {
        login
        for login in logins
        if login.session_key not in keys or hashes.get(login.player_id) != login.password_hash
    }


def log_out_everywhere(child: Player) -> None:
    """Sessions are tied to the password's hash, and even an unusable one is new each time."""
    child.set_unusable_password()
    child.save(update_fields=["password"])
    child.tickets.all().delete()


def forget_expired() -> None:
    SessionStore.clear_expired()
    for model in (Ticket, Attempt):
        model.objects.filter(expires_at__lt=timezone.now()).delete()
