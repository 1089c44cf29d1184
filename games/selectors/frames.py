"""A match's finished deals as the frames of its replay, which the page only has to draw."""

from itertools import pairwise
from typing import Any

from games import engine
from games.engine.cards import names_in
from games.models import Match
from games.presentation import describe_face, describe_play
from games.replay import FinishedDeal, finished_deals

Frame = dict[str, Any]

_ONE_FOR_EACH_SEAT = ("counts", "hands")


def replayed_deals(match: Match) -> list[dict[str, Any]]:
    return [_describe_deal(deal) for deal in finished_deals(match)]


def _describe_deal(deal: FinishedDeal) -> dict[str, Any]:
    frames = [_frame(moment) for moment in deal.moments]
    end = deal.moments[-1].view(None)
    return {
        "number": deal.row.number,
        "plays": [describe_play(end, play.number, play.made_by) for play in deal.plays],
        "opening": frames[0],
        "changes": [_changes(before, after) for before, after in pairwise(frames)],
    }


def _frame(moment: engine.Deal) -> Frame:
    views = [moment.view(seat) for seat in range(moment.players)]
    return describe_face(views[0]) | {
        "turn": moment.turn,
        "totals": moment.running_totals(),
        "hands": [names_in(view.hand) for view in views],
    }


def _changes(before: Frame, after: Frame) -> Frame:
    """Only what one play changed, which is about a third of a frame."""
    changes = {key: value for key, value in after.items() if value != before[key]}
    for key in _ONE_FOR_EACH_SEAT:
        changes[key] = {
            seat: value for seat, value in enumerate(after[key]) if value != before[key][seat]
        }
    return changes
