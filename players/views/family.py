"""A parent's pages for their children's accounts."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from .. import circles
from ..access import (
    PlayerRequest,
    circle_or_new,
    family_page_of,
    named_circle,
    own_child,
    posted,
    read_id,
    requires,
)
from ..forms.family import GrowUpForm, NewChildForm, new_child
from ..forms.preferences import BasicSettingsForm
from ..logins import log_out_everywhere
from ..models import Circle, Player
from ..policy import PARENT
from .devices import show_code


@requires("have_children")
def family(request: PlayerRequest) -> HttpResponse:
    """One of the adult's circles. A POST adds a child."""
    adult, form = request.user, None
    own = list(circles.circles_of(adult))
    if request.method == "POST":
        form, child = add_child(request)
        if child:
            return redirect("child", child.pk)
        circle = named_circle(request)
    else:
        named = read_id(request.GET.get("circle", ""))
        usual = circles.first_family(adult) or next(iter(own), None)
        circle = None if "own" in request.GET else next((c for c in own if c.pk == named), usual)
    context = {
        "form": form or child_form(request, circle),
        "circle": circle,
        "others": [each for each in own if each != circle],
        "leads": adult.roles.get(circle.pk) == PARENT if circle else circles.may_found(adult),
        "may_found": circles.may_found(adult),
        "has_family": circles.first_family(adult),
        "members": circle.members.select_related("player") if circle else (),
        "children": circle.children.order_by("name_key" if circle.is_class else "pk")
        if circle
        else (),
    }
    return render(request, "players/family.html", context)


def add_child(request: PlayerRequest) -> tuple[NewChildForm, Player | None]:
    """A refused child leaves no new circle behind."""
    with transaction.atomic():
        form = child_form(request, circle_or_new(request))
        child = form.create(request)
        transaction.set_rollback(not child)
    return form, child


def child_form(request: PlayerRequest, circle: Circle | None) -> NewChildForm:
    return NewChildForm(
        posted(request), instance=new_child(request.user, circle, request.user.family())
    )


@requires("have_children")
def child(request: PlayerRequest, child_id: int) -> HttpResponse:
    child = own_child(request, child_id)
    form = BasicSettingsForm(request.POST or None, instance=child)
    if form.is_valid():
        form.save()
        messages.success(request, _("Saved."))
        return redirect("child", child.pk)
    return render(request, "players/child.html", {"form": form, "child": child})


@requires("have_children")
@require_POST
def login_code(request: PlayerRequest, child_id: int) -> HttpResponse:
    return show_code(request, own_child(request, child_id))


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
    child.came_by_link = request.user.came_by_link
    form = GrowUpForm(request.POST or None, child)
    if form.grow_up():
        name = {"name": form.instance}
        messages.success(request, _("%(name)s now has an ordinary account.") % name)
        return redirect(family_page_of(child))
    return render(request, "players/grow_up.html", {"form": form, "child": child})
