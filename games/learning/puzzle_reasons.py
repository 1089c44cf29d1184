"""Why a puzzle's move is right or wrong: a short fact or else the lines to play out."""

from collections.abc import Sequence
from typing import NamedTuple

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _

from games.bots.endgame import all_is_known
from games.bots.greed import greed
from games.engine import Move
from games.engine.seat_view import SeatView
from games.review import Reason
from games.review.explain import contrast, why_good
from games.table.lines import WITHOUT_A_FACT, Data, describe_lines
from games.table.wording import translate


class Explanation(NamedTuple):
    comment: str
    lines: Data | None = None


def why_wrong(view: SeatView, move: Move, right: Sequence[Move]) -> Explanation:
    """A fault that one of the right moves shares is no reason."""
    first, *rest = (contrast(view, each, move) for each in right)
    if first and all(each and each.fault.key == first.fault.key for each in rest):
        return Explanation(_said(first.fault))
    lines = describe_lines(view, right[0], move)
    return Explanation(_outcome(view, *lines["lines"]), lines)


def _outcome(view: SeatView, worse: Data, better: Data) -> str:
    if all_is_known(view):
        return _said(Reason("ends_worse", {"score": worse["score"], "better": better["score"]}))
    if worse["points"] >= better["points"]:
        return _("That does worse on average, though not in every example.")
    return _("In one example, that leads to %(worse)s points instead of %(better)s.") % {
        "worse": floatformat(worse["points"], 2),
        "better": floatformat(better["points"], 2),
    }


def why_right(view: SeatView, move: Move, wrong: Sequence[Move]) -> Explanation:
    reason = why_good(view, move, wrong)
    if wrong and reason.key in WITHOUT_A_FACT:
        return Explanation(_said(reason), describe_lines(view, move, max(wrong, key=greed)))
    return Explanation(_said(reason))


def _said(reason: Reason) -> str:
    return translate(reason.template, reason.details)
