"""A match's own address: its invitation, its waiting room, and then its table."""

from django.contrib.auth import login
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.lobby import services
from games.lobby.queries import acquaintances, deals_before_one_tap_offer
from games.models import Match, Status
from games.models.matches import BOT_NAMES
from games.table.access import check_may_watch
from games.table.damage import check_playable
from games.table.refusals import Refusal
from players.forms import LoginForm, SignupForm
from players.hosts import shareable_url
from players.models import Player
from players.policy import may_know
from players.views.entry import require_open_signup

from .notices import notice


@never_cache
def match_page(request: HttpRequest, code: str) -> HttpResponse:
    match = get_object_or_404(Match, code=code)
    player = request.user if isinstance(request.user, Player) else None
    if request.method == "POST":
        return _enter_and_join(request, match)
    if match.status == Status.WAITING:
        if player and match.seats.filter(player=player).exists():
            return _waiting_room(request, match, player)
        if player and match.reserved and not match.invitations.filter(player__in=player.family()):
            return render(request, "lobby/gathering.html")
        return _invitation(request, match, SignupForm(), LoginForm(auto_id="login_%s"))
    if not player:
        return redirect_to_login(request.path)
    check_may_watch(match, player)
    if match.started_at is None:
        return notice(request, _("This match was called off before it began."))
    if match.imported:
        return redirect("replay", code)
    check_playable(match)
    context = {"match": match, "deals_before_offer": deals_before_one_tap_offer(player)}
    return render(request, "table/page.html", context)


def _waiting_room(request: HttpRequest, match: Match, player: Player) -> HttpResponse:
    link, reachable = shareable_url(request, match.get_absolute_url())
    seats = {seat.number: seat for seat in match.line_up}
    is_host = match.host_id == player.pk
    guests = acquaintances(player).exclude(seats__match=match)[:24] if is_host else []
    invitations = match.invitations.select_related("player")
    asked = [each for each in invitations if may_know(each.player, player)]
    context = {
        "match": match,
        "seats": [seats.get(number) for number in range(match.seat_count)],
        "is_host": is_host,
        "link": link,
        "reachable": reachable,
        "bots": BOT_NAMES,
        "guests": guests,
        "invited": [each.player for each in asked if not each.outcome],
        "declined": [each.player for each in asked if each.outcome],
        "requests": match.approvals.filter(granted=False, child__parent=player),
    }
    return render(request, "lobby/waiting_room.html", context)


def _invitation(
    request: HttpRequest, match: Match, signup_form: SignupForm, login_form: LoginForm
) -> HttpResponse:
    player = request.user if isinstance(request.user, Player) else None
    children = player.children.exclude(seats__match=match) if player else []
    context = {
        "match": match,
        "signup_form": signup_form,
        "login_form": login_form,
        "children": children,
        "allowed": set(match.approvals.filter(granted=True).values_list("child", flat=True)),
    }
    return render(request, "lobby/invitation.html", context)


def _enter_and_join(request: HttpRequest, match: Match) -> HttpResponse:
    """The invitation's two forms, each of which lets its sender in and seats them."""
    signup_form, login_form = SignupForm(), LoginForm(auto_id="login_%s")
    if "password1" in request.POST:
        require_open_signup()
        signup_form = SignupForm(request.POST)
        player = signup_form.create(request)
    else:
        login_form = LoginForm(request, request.POST, auto_id="login_%s")
        player = login_form.get_user() if login_form.is_valid() else None
    if not player:
        return _invitation(request, match, signup_form, login_form)
    login(request, player)
    try:
        services.join(match.pk, player)
    except Refusal as refusal:
        return notice(request, refusal, match)
    return redirect(match)
