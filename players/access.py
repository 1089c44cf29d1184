"""Who may open a page."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from .models import Player
from .policy import rights_of

View = Callable[..., HttpResponseBase]


class PlayerRequest(HttpRequest):
    """A request that has passed ``login_required``, for the type checker."""

    user: Player


def requires(right: str) -> Callable[[View], View]:
    """Keeps a view for those who have one of the ``Rights``."""

    def guard(view: View) -> View:
        @login_required
        @wraps(view)
        def guarded(request: PlayerRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if not getattr(rights_of(request.user), right):
                raise PermissionDenied(_("This page is for grown-ups. Ask your parent."))
            return view(request, *args, **kwargs)

        return guarded

    return guard


def own_child(request: PlayerRequest, child_id: int) -> Player:
    return get_object_or_404(request.user.children, pk=child_id)
