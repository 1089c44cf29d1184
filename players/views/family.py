"""A parent's pages for their children's accounts."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from ..access import PlayerRequest, own_child, requires
from ..forms.family import GrowUpForm, NewChildForm
from ..forms.preferences import BasicSettingsForm
from ..logins import log_out_everywhere
from ..models import Player
from .devices import show_code


@requires("have_children")
def family(request: PlayerRequest) -> HttpResponse:
    child = Player(
        parent=request.user, language=request.user.language, light_captures=True, show_sums=True
    )
    child.voice = True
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
    form = GrowUpForm(request.POST or None, child)
    if form.grow_up():
        name = {"name": form.instance}
        messages.success(request, _("%(name)s now has an ordinary account.") % name)
        return redirect("family")
    return render(request, "players/grow_up.html", {"form": form, "child": child})
