"""A parent's pages for their children's accounts."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from .. import tickets
from ..access import PlayerRequest, own_child, requires
from ..forms import ChildSettingsForm, NewChildForm, SetPasswordForm
from ..hosts import shareable_url
from ..logins import log_out_everywhere
from ..models import Player


@requires("have_children")
def family(request: PlayerRequest) -> HttpResponse:
    child = Player(
        parent=request.user, language=request.user.language, light_captures=True, show_sums=True
    )
    child.picture = Player.objects.spare_picture(request.user)
    child.set_unusable_password()
    form = NewChildForm(request.POST or None, instance=child)
    if form.create(request):
        return redirect("child", child.pk)
    children = request.user.children.order_by("pk")
    return render(request, "players/family.html", {"form": form, "children": children})


@requires("have_children")
def child(request: PlayerRequest, child_id: int) -> HttpResponse:
    child = own_child(request, child_id)
    form = ChildSettingsForm(request.POST or None, instance=child)
    if form.is_valid():
        form.save()
        messages.success(request, _("Saved."))
        return redirect("child", child.pk)
    return render(request, "players/child.html", {"form": form, "child": child})


@requires("have_children")
@require_POST
@never_cache
def login_code(request: PlayerRequest, child_id: int) -> HttpResponse:
    child = own_child(request, child_id)
    code = tickets.issue_login_code(child)
    filled_in = reverse("code-login", query={"username": child.username, "code": code})
    link, reachable = shareable_url(request, filled_in)
    context = {
        "child": child,
        "code": code,
        "minutes": tickets.CODE_MINUTES,
        "link": link,
        "address": link.partition("?")[0],
        "reachable": reachable,
    }
    return render(request, "players/login_code.html", context)


@requires("have_children")
@require_POST
def log_out_child(request: PlayerRequest, child_id: int) -> HttpResponse:
    log_out_everywhere(own_child(request, child_id))
    messages.success(request, _("Every device of this child is logged out."))
    return redirect("child", child_id)


@requires("have_children")
def grow_up(request: PlayerRequest, child_id: int) -> HttpResponse:
    """Turns a child's account into an ordinary one, with a password of its own."""
    child = own_child(request, child_id)
    form = SetPasswordForm(child, request.POST or None)
    if form.is_valid():
        # Hashing is slow, and must not hold the database's write lock.
        form.save(commit=False)
        with transaction.atomic():
            child.tickets.all().delete()
            child.parent = None
            child.save()
        messages.success(request, _("%(name)s now has an ordinary account.") % {"name": child})
        return redirect("family")
    return render(request, "players/grow_up.html", {"form": form, "child": child})
