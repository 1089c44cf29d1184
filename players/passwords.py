from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.hashers import Argon2PasswordHasher
from django.http import HttpRequest

from .throttles import LOGINS


class Hasher(Argon2PasswordHasher):
    """Argon2id at OWASP's minimum. Django's own costs would take 100 MB for each login."""

    memory_cost = 19456
    time_cost = 2
    parallelism = 1


class PatientBackend(ModelBackend):
    """Slows guessing at every login form, the admin's included."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> Any:
        if request is None or username is None:
            return super().authenticate(request, username, password, **kwargs)
        LOGINS.attempt(request, username)
        if player := super().authenticate(request, username, password, **kwargs):
            LOGINS.forgive(request, username)
        return player
