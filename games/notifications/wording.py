"""A notification's words. They are made of names and scores, and so can hold no card."""

import math
from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Match, Notification, Seat, Status
from players.models import Player
from players.policy import may_know

from .queue import Kind, decliners


class Line(NamedTuple):
    text: str
    path: str
    kind: str = Kind.TURN
    tag: str = ""
    """On a device, a line takes the place of an older one with the same tag."""


def foremost(same_table: Collection[Notification]) -> Notification:
    return min(same_table, key=lambda each: Kind.values.index(each.kind))


def line_for(same_table: Collection[Notification]) -> Line:
    """All that there is to tell about one player at one table."""
    first = foremost(same_table)
    about, table = first.about, first.match.get_absolute_url()
    text = _text(first, {each.kind for each in same_table})
    path = table
    if about != first.reader and first.kind != Kind.REQUEST:
        path = reverse("for-child", args=[first.match.code, about.pk])
        text = _of_a_child(first) or _("For %(name)s: %(news)s") % {"name": about, "news": text}
    path = reverse("home") if first.kind in (Kind.REQUEST, Kind.STALE) else path
    return Line(text, path, first.kind, f"{table}#{about.pk}")


def _of_a_child(first: Notification) -> str:
    """For a parent, who could take the commonest words for their own."""
    match, child = first.match, first.about
    rivals = ", ".join(seat.name for seat in match.line_up if seat.login_id != child.pk)
    if first.kind == Kind.INVITATION:
        host = match.host if may_know(match.host, child) else _("a child")
        return _("An invitation for %(name)s, from: %(host)s.") % {"name": child, "host": host}
    if first.kind == Kind.TURN:
        return _("%(name)s is to play, with: %(names)s.") % {"name": child, "names": rivals}
    return ""


def _text(first: Notification, kinds: Collection[str]) -> str:
    match, about = first.match, first.about
    if first.kind == Kind.STALE:
        if any(match.waits_for(seat) for seat in match.line_up if seat.controller_id == about.pk):
            return _("It is still your turn at that table.")
        return _("That table is no longer waiting for you.")
    if first.kind == Kind.REQUEST:
        return _("%(name)s needs your yes to play a match.") % {"name": about.username}
    if first.kind == Kind.INVITATION:
        if match.host and may_know(match.host, about):
            return _("%(name)s invites you to play") % {"name": match.host.username} + "."
        return _("You are invited to play") + "."
    if first.kind == Kind.DECLINED:
        return _no(first)
    rivals = (seat.name for seat in match.line_up if seat.login_id != about.pk)
    facts: dict[str, object] = {"names": ", ".join(rivals) or about.username}
    if first.kind == Kind.RESULT:
        return _result(match, about, facts)
    if first.kind == Kind.TIMEOUT:
        missed = _("Your time ran out, so the clock made your move, playing with: %(names)s.")
        again = " " + _("It is your turn again.") if Kind.TURN in kinds else ""
        return missed % facts + again + _warning(match, about)
    if first.kind == Kind.REMINDER and match.due_at:
        facts["hours"] = hours = max(math.floor(_left(match) / timedelta(hours=1) + 0.5), 1)
        reminder = ngettext(
            "Your turn, playing with: %(names)s. In %(hours)s hour the clock will play for you.",
            "Your turn, playing with: %(names)s. In %(hours)s hours the clock will play for you.",
            hours,
        )
        return reminder % facts + _warning(match, about)
    if first.kind == Kind.START:
        return _("Your match has begun. You are playing with: %(names)s.") % facts
    if Kind.START in kinds:
        return _("Your match has begun, and it is your turn, playing with: %(names)s.") % facts
    return _("Your turn, playing with: %(names)s.") % facts


def _left(match: Match) -> timedelta:
    assert match.due_at
    return match.due_at - timezone.now()


def _no(notification: Notification) -> str:
    people = decliners(notification.match)
    if names := [each.username for each in people if may_know(each, notification.reader)]:
        return ngettext(
            "%(names)s will not play this time.", "%(names)s will not play this time.", len(names)
        ) % {"names": ", ".join(names)}
    return _("Somebody you were waiting for will not play this time.")


def _warning(match: Match, about: Player) -> str:
    """For one who has missed a turn, if there is a person who could claim the match."""
    seats = [seat for seat in match.line_up if seat.controller_id]
    has_missed = any(seat.timeouts for seat in seats if seat.controller_id == about.pk)
    has_rival = any(seat.controller_id != about.pk for seat in seats)
    if not (match.format.timeouts_to_claim and has_missed and has_rival):
        return ""
    if match.seat_count == 2:
        return " " + _("After two missed turns in a row, your rival may claim the win.")
    return " " + _("After two missed turns in a row, the others may finish without you.")


def _result(match: Match, about: Player, facts: dict[str, object]) -> str:
    if match.status == Status.ABANDONED:
        closed = _("Your match was closed with no winner, playing with: %(names)s.") % facts
        return " ".join([closed, *(_missed(seat, about) for seat in match.given_up_on)])
    winner = match.winning_seat
    has_won = winner and winner.player == about and not winner.resigned
    if loser := next((s for s in match.line_up if s.number == match.resigned_seat), None):
        verdict = _("You have won the match.") if has_won else _("Your match is over.")
        return f"{verdict} {_reason(loser, about) % (facts | {'name': loser.name})}"
    seats = sorted(match.line_up, key=lambda seat: seat.login_id != about.pk)
    facts["score"] = " : ".join(str(match.score[seat.number]) for seat in seats)
    if match.is_drawn:
        return _("Your match is a draw, %(score)s, playing with: %(names)s.") % facts
    if has_won:
        return _("You have won, %(score)s, playing with: %(names)s.") % facts
    return _("Your match is over, %(score)s, playing with: %(names)s.") % facts


def _missed(seat: Seat, about: Player) -> str:
    if seat.player_id == about.pk:
        return _("You missed two turns in a row.")
    return _("%(name)s missed two turns in a row.") % {"name": seat.name}


def _reason(loser: Seat, about: Player) -> str:
    if loser.forfeited and loser.login_id == about.pk:
        return _("You missed two turns in a row, and %(names)s claimed the win.")
    if loser.forfeited:
        return _("%(name)s missed two turns in a row.")
    if loser.withdrawn:
        return _("%(name)s has left, at a parent’s wish.")
    return _("%(name)s has given up the match.")
