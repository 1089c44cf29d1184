"""A match's own address: its invitation, its waiting room, and then its table."""

from datetime import timedelta
from typing import Any

from django.contrib.auth import login
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.models import Match, Seat, Status
from games.models.lobby import AWAITED, UNANSWERED
from games.models.seats import BOT_NAMES
from games.table import reactions
from games.table.access import gate
from games.table.access.consent import left_with_strangers
from games.table.access.room import CALLED_OFF, Outcome, note_seeker, seats_open_to
from games.table.access.watching import is_locked_out, watchable_match
from games.table.damage import check_playable
from games.table.refusals import ParentAsked, Refusal
from players import devices, dials
from players.access import open_when_locked
from players.forms.entry import GuestForm, LoginForm, SignupForm
from players.guests import require_open_signup
from players.hosts import shareable_url
from players.models import Player
from players.policy import children_of, is_parent_of, kept_from, seatable_by, takes_offers_from

from . import pairing, queries, services
from .notices import notice


@open_when_locked
@never_cache
def match_page(request: HttpRequest, code: str) -> HttpResponse:
    match = get_object_or_404(Match, code=code)
    player = request.user if isinstance(request.user, Player) else None
    if player and is_locked_out(match, player):
        raise devices.Locked
    if request.method == "POST":
        return _enter_and_join(request, match)
    if match.status == Status.WAITING:
        return _before_the_start(request, match, player) if player else _invitation(request, match)
    if match.started_at is None and match.format.is_played_here:
        if player and match.invitations.filter(player=player, outcome=Outcome.UNSEATED):
            return notice(request, _("This match is off, as a parent has to agree to it first."))
        if player and player == match.host:
            return redirect((match.pairing_asked_at and pairing.found_instead(match)) or "home")
        return notice(request, CALLED_OFF)
    if not player:
        return redirect_to_login(request.path)
    match = watchable_match(code, player, live=True)
    if not match.format.is_played_here:
        return redirect("replay", code)
    check_playable(match)
    return _table(request, match, player)


def _table(request: HttpRequest, match: Match, player: Player) -> HttpResponse:
    here = match.children_with(player)
    if here and not match.is_over:
        devices.lock(request)
    birds = [] if match.is_over else [seat.number for seat in match.seats.all() if seat.bot]
    alone = () if match.is_over else left_with_strangers(match, without=player)
    context = {
        "match": match,
        "reactions": reactions.NAMES,
        "dials": dials.PICTURED,
        "birds": birds,
        "pace": dials.PACE,
        "is_locked": devices.is_locked(request),
        "kept_apart": kept_from(player),
        "deals_before_offer": queries.deals_before_one_tap_offer(player),
        "children_here": {number: _settings_of(child) for number, child in here.items()},
        "children_with_me": [child for child in alone if is_parent_of(player, child)],
    }
    return render(request, "table/page.html", context)


def _settings_of(child: Player) -> dict[str, Any]:
    """Sounds, reactions and the pace are the device's, and so stay as its owner has them."""
    shared = ("sound", "mute_reactions", *dials.PACE.switches)
    own = (name for name in Player.SWITCHES if name not in shared)
    help_options = {name: getattr(child, name) for name in own}
    return {"id": child.pk, "settings": help_options}


def _before_the_start(request: HttpRequest, match: Match, player: Player) -> HttpResponse:
    if match.pairing_asked_at and match.host_id == player.pk:
        return _searching(request, match, timezone.now() - match.pairing_asked_at)
    if match.seat_of(player) or match.has_login(player):
        return _waiting_room(request, match, player)
    try:
        lacking = gate.check(match, player, [Seat(player=player)])
    except Refusal as refusal:
        if refusal.code != "kept":
            return notice(request, refusal)
        if match.rematch_of_id and not match.invitations.filter(player__in=player.family()):
            return render(request, "lobby/gathering.html")
        return _invitation(request, match)
    if lacking and match.approvals.filter(UNANSWERED, asked_by=player):
        return notice(request, ParentAsked(), match)
    unseated = lacking and match.invitations.filter(player=player, outcome=Outcome.UNSEATED)
    return _invitation(request, match, unseated=unseated)


def _searching(request: HttpRequest, match: Match, waited: timedelta) -> HttpResponse:
    if "answering" in request.GET:
        note_seeker(match, tapped=False)
    context = {
        "match": match,
        "bots": BOT_NAMES if waited >= pairing.BOT_OFFERED_AFTER else None,
    }
    return render(request, "lobby/searching.html", context)


def _waiting_room(request: HttpRequest, match: Match, player: Player) -> HttpResponse:
    link, reachable = shareable_url(request, match.get_absolute_url())
    seats = {seat.number: seat for seat in match.line_up}
    is_host = match.host_id == player.pk
    children = seatable_by(player).exclude(seats__match=match)
    known = queries.acquaintances(player).exclude(seats__match=match)[:80] if is_host else children
    invitations = match.invitations.select_related("player")
    awaited = [each.player for each in invitations.filter(AWAITED)]
    refused = match.approvals.filter(person=player, refused=True)
    context = {
        "match": match,
        "seats": [seats.get(number) for number in range(match.seat_count)],
        "is_host": is_host,
        "link": link,
        "reachable": reachable,
        "bots": BOT_NAMES,
        "known": [
            each for each in known if each not in awaited and takes_offers_from(each, player)
        ],
        "children": children,
        "invited": awaited,
        "requests": [each for each in queries.requests_to_parent(player) if each.match == match],
        "parent_is_asked": match.approvals.filter(UNANSWERED).exists(),
        "refused_names": {each.typed_name for each in refused if each.typed_name},
        "alone": invitations.filter(player=player, outcome=Outcome.ALONE) and gate.ALONE,
    }
    return render(request, "lobby/waiting_room.html", context)


def _invitation(request: HttpRequest, match: Match, **more: Any) -> HttpResponse:
    player = request.user if isinstance(request.user, Player) else None
    for_anyone = match.approvals.filter(granted=True, person=None)
    context = {
        "match": match,
        "is_invited": player and match.invitations.filter(AWAITED, player=player),
        "kept": seats_open_to(match, player) < 1,
        "guest_form": GuestForm(),
        "signup_form": SignupForm(),
        "login_form": LoginForm(auto_id="login_%s"),
        "children": children_of(player).exclude(seats__match=match) if player else [],
        "allowed": set(for_anyone.values_list("child", flat=True)),
        **more,
    }
    return render(request, "lobby/invitation.html", context)


def _enter_and_join(request: HttpRequest, match: Match) -> HttpResponse:
    """The invitation's three forms, each of which lets its sender in and seats them."""
    form: Any
    if "password" not in request.POST and seats_open_to(match, None) < 1:
        # No guest or account is made for a seat that it could not take.
        return redirect(match)
    if "password1" in request.POST:
        require_open_signup(request)
        name, form = "signup_form", SignupForm(request.POST, getattr(request, "guest", None))
        player = form.create(request)
    elif "password" in request.POST:
        name, form = "login_form", LoginForm(request, request.POST, auto_id="login_%s")
        player = form.get_user() if form.is_valid() else None
    elif request.user.is_authenticated or match.status != Status.WAITING:
        return redirect(match)
    else:
        name, form = "guest_form", GuestForm(request.POST)
        player = form.enter(request)
    if not player:
        return _invitation(request, match, **{name: form})
    if name != "guest_form":
        login(request, player)
    try:
        services.join(match.pk, player)
    except Refusal as refusal:
        return notice(request, refusal, match)
    return redirect(match)
