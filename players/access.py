"""Who may open a page."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import RedirectURLMixin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from . import circles
from .models import Circle, Player
from .policy import children_of, rights_of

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
            if getattr(rights_of(request.user), right):
                return view(request, *args, **kwargs)
            if request.user.is_guest:
                raise PermissionDenied(_("This page needs an account. Make one from your menu."))
            raise PermissionDenied(_("This page is for grown-ups. Ask your parent."))

        return guarded

    return guard


def open_when_locked(view: View) -> View:
    """For what a child may reach while playing on a parent's login: the games, and the way out."""
    view.is_open_when_locked = True  # type: ignore[attr-defined]
    return view


def posted(request: HttpRequest) -> QueryDict | None:
    """A form's data. Unlike ``request.POST or None``, it binds a form that was sent empty."""
    return request.POST if request.method == "POST" else None


def read_id(text: str) -> int:
    """The id or count that a request spells. Any other text is 0, which no row has."""
    return int(text) if text.isdecimal() and len(text) < 19 else 0


class LeadsOn(RedirectURLMixin):
    """Takes ``next`` only as an address: ``redirect`` would take a word for a route's name."""

    next_page: Any = "home"

    def get_redirect_url(self, *args: Any) -> str:
        url = super().get_redirect_url(*args)
        return url if url.startswith("/") or urlsplit(url).netloc else ""


def next_page(request: HttpRequest) -> str:
    """Where ``next`` leads, if that is on this site, and otherwise home."""
    view: Any = LeadsOn()
    view.request = request
    return str(view.get_success_url())


def own_child(request: PlayerRequest, child_id: int) -> Player:
    return get_object_or_404(children_of(request.user), pk=child_id)


def named_circle(request: PlayerRequest) -> Circle | None:
    """The one in ``circle``, where the poster must be a parent, or else their first family."""
    if named := request.POST.get("circle") or request.GET.get("circle"):
        return get_object_or_404(circles.led_by(request.user), pk=read_id(named))
    return circles.first_family(request.user)


def circle_or_new(request: PlayerRequest) -> Circle:
    return named_circle(request) or circles.found(request.user, login=request.session.session_key)


def page_of(route: str, circle: Circle | None) -> str:
    return reverse(route, query={"circle": circle.pk} if circle else None)


def family_page_of(child: Player) -> str:
    return page_of("family", child.circle)


def ask_for_password(request: PlayerRequest) -> HttpResponse | None:
    """For what must be guarded by one, which a relative may lack."""
    if request.user.has_usable_password():
        return None
    messages.info(request, _("First give your account a password."))
    return redirect("password-change")
