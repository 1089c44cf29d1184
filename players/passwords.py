"""Hashing passwords, and checking them."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.contrib.auth.backends import AllowAllUsersModelBackend, ModelBackend
from django.contrib.auth.hashers import Argon2PasswordHasher
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from .throttles import LOGINS

DEACTIVATED = _("This account is switched off. Ask the administrator to switch it on again.")


class Hasher(Argon2PasswordHasher):
    """Argon2id at OWASP's minimum. Django's own costs would take 100 MB for each login."""

    memory_cost = 19456
    time_cost = 2
    parallelism = 1

    # Each request has a thread of its own, and each thread that hashes keeps those 19 MB for good.
    # Hashing on one thread bounds that, and leaves a burst of logins only one core to take.
    _thread = ThreadPoolExecutor(1, thread_name_prefix="passwords")

    def encode(self, password: Any, salt: str) -> str:
        return self._thread.submit(super().encode, password, salt).result()

    def verify(self, password: Any, encoded: str) -> bool:
        return self._thread.submit(super().verify, password, encoded).result()


class ThrottledBackend(ModelBackend):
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
        if player := AllowAllUsersModelBackend().authenticate(request, username, password):
            LOGINS.forgive(request, username)
            if not player.is_active:
                raise ValidationError(DEACTIVATED, code="inactive")
        return player


# Each stored session names its backend by this path, and would end if the path changed.
PatientBackend = ThrottledBackend
