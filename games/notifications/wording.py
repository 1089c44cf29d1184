"""A notification's words. They are made of names and scores, and so can hold no card."""

import math
from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Match, Notification
from players.models import Player
from players.policy import may_know

from .queue import Kind


class Line(NamedTuple):
    text: str
    path: str


def line_for(same_match: Collection[Notification]) -> Line:
    """One sentence for all that there is to tell about one player at one table."""
    kinds = {each.kind for each in same_match}
    first = min(same_match, key=lambda each: Kind.values.index(each.kind))
    match, about = first.match, first.about
    if first.kind == Kind.REQUEST:
        text = _("%(name)s needs your yes to play a match.") % {"name": about.username}
        return Line(text, reverse("home"))
    text = _sentence(first, kinds)
    if about != first.reader:
        text = _("For %(name)s: %(news)s") % {"name": about.username, "news": text}
    return Line(text, match.get_absolute_url())


def _sentence(first: Notification, kinds: Collection[str]) -> str:
    match, about = first.match, first.about
    if first.kind == Kind.INVITATION:
        if match.host and may_know(match.host, about):
            return _("%(name)s invites you to play") % {"name": match.host.username} + "."
        return _("You are invited to play") + "."
    rivals = (seat.name for seat in match.line_up if seat.controller_id != about.pk)
    facts: dict[str, object] = {"names": ", ".join(rivals) or about.username}
    if first.kind == Kind.RESULT:
        return _result(match, about, facts)
    if first.kind == Kind.REMINDER and match.due_at:
        facts["hours"] = hours = max(math.floor(_left(match) / timedelta(hours=1) + 0.5), 1)
        reminder = ngettext(
            "Your turn, playing with: %(names)s. In %(hours)s hour the clock will play for you.",
            "Your turn, playing with: %(names)s. In %(hours)s hours the clock will play for you.",
            hours,
        )
        return reminder % facts
    if first.kind == Kind.START:
        return _("Your match has begun. You are playing with: %(names)s.") % facts
    if Kind.START in kinds:
        return _("Your match has begun, and it is your turn, playing with: %(names)s.") % facts
    return _("Your turn, playing with: %(names)s.") % facts


def _left(match: Match) -> timedelta:
    assert match.due_at
    return match.due_at - timezone.now()


def _result(match: Match, about: Player, facts: dict[str, object]) -> str:
    seats = sorted(match.line_up, key=lambda seat: seat.controller_id != about.pk)
    facts["score"] = " : ".join(str(match.score[seat.number]) for seat in seats)
    if (winner := match.winning_seat) and winner.player == about and not winner.resigned:
        return _("You have won, %(score)s, playing with: %(names)s.") % facts
    return _("Your match is over, %(score)s, playing with: %(names)s.") % facts
