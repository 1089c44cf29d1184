"""Letting devices in: by a code, or for the whole family."""

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.hashers import make_password
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from .. import circles, devices, tickets
from ..access import (
    PlayerRequest,
    ask_for_password,
    circle_or_new,
    named_circle,
    next_page,
    open_when_locked,
    page_of,
    posted,
    read_id,
    requires,
)
from ..forms.family import DeviceForm
from ..forms.parts import PinOrPasswordForm
from ..forms.passwords import PinForm
from ..hosts import shareable_url
from ..models import Device, Player


def show_code(request: HttpRequest, player: Player) -> HttpResponse:
    code = tickets.issue_login_code(player)
    filled_in = reverse("code-login", query={"username": player.username, "code": code})
    link, reachable = shareable_url(request, filled_in)
    context = {
        "player": player,
        "code": code,
        "minutes": tickets.CODE_MINUTES,
        "link": link,
        "address": link.partition("?")[0],
        "reachable": reachable,
    }
    return render(request, "players/login_code.html", context)


@requires("manage_account")
def own_code(request: PlayerRequest) -> HttpResponse:
    if lacking := ask_for_password(request):
        return lacking
    form = PinOrPasswordForm(request, request.user, posted(request))
    if form.is_valid():
        return show_code(request, request.user)
    return render(request, "players/own_code.html", {"form": form})


@requires("have_children")
def family_devices(request: PlayerRequest) -> HttpResponse:
    circle = named_circle(request)
    if circle and circle.is_class:
        raise Http404
    form = DeviceForm(posted(request), initial={"name": _("Our tablet")})
    if form.is_valid():
        if lacking := ask_for_password(request):
            return lacking
        form.instance.circle, form.instance.parent = circle_or_new(request), request.user
        devices.mark(request, response := redirect("home"), form.instance)
        return response
    return render(request, "players/devices.html", {"form": form, "circle": circle})


@requires("have_children")
@require_POST
def remove_device(request: PlayerRequest) -> HttpResponse:
    own = Device.objects.filter(circle__in=circles.led_by(request.user))
    if device := own.filter(pk=read_id(request.POST.get("device", ""))).first():
        device.delete()
        messages.success(request, _("The device is removed, and logged out."))
        return redirect(page_of("devices", device.circle))
    return redirect("devices")


@requires("have_children")
def pin(request: PlayerRequest) -> HttpResponse:
    if lacking := ask_for_password(request):
        return lacking
    form = PinForm(request, posted(request))
    if form.is_valid():
        digits = form.cleaned_data["pin"]
        Player.objects.filter(pk=request.user.pk).update(pin=digits and make_password(digits))
        messages.success(request, _("Saved."))
        return redirect(page_of("devices", named_circle(request)))
    return render(request, "players/pin.html", {"form": form})


@open_when_locked
@never_cache
def who(request: HttpRequest) -> HttpResponse:
    """The family's pictures. A child taps their own, and is in."""
    if not (device := devices.of(request)):
        return redirect("home")
    devices.lock(request)
    if request.method != "POST":
        return render(request, "players/who.html", {"next": next_page(request)})
    chosen = read_id(request.POST.get("child", ""))
    children = device.circle.children.filter(is_active=True)
    login(request, get_object_or_404(children, pk=chosen))
    return redirect(next_page(request))


@open_when_locked
@never_cache
def unlock(request: HttpRequest) -> HttpResponse:
    """The way back to a parent: the one in ``parent``, or else whoever had the device."""
    device, user = devices.of(request), request.user
    had_it = request.session.get(devices.HANDED_BY, user.pk)
    family = device.circle if device else user.circle if isinstance(user, Player) else None
    parents = {each.pk: each for each in family.parents().filter(is_active=True)} if family else {}
    if not device:
        parents = {pk: each for pk, each in parents.items() if pk == had_it}
    if devices.is_locked(request) and isinstance(user, Player):
        parents[user.pk] = user
    wanted = read_id(request.POST.get("parent") or request.GET.get("parent", "")), had_it
    usual = device.parent if device else None
    if not (parent := next((parents[pk] for pk in wanted if pk in parents), usual)):
        return redirect_to_login(next_page(request))
    form = PinOrPasswordForm(request, parent, posted(request))
    if form.is_valid():
        login(request, parent)
        devices.unlock(request)
        return redirect(next_page(request))
    context = {"form": form, "parent": parent, "next": next_page(request)}
    return render(request, "players/unlock.html", context)
