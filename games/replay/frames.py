"""A match's finished deals as the frames of its replay, which the page only has to draw."""

from collections.abc import Iterator
from typing import Any

from games import engine
from games.engine.cards import CardSet, names_in
from games.models import Match
from games.table.presentation import describe_face, describe_play
from games.table.rebuild import ReplayedDeal, finished_deals

Frame = dict[str, Any]


def replayed_deals(match: Match, numbers: range) -> list[dict[str, Any]]:
    return [_describe_deal(deal) for deal in finished_deals(match, numbers)]


def score_sheet(match: Match, number: int) -> Frame | None:
    for deal in finished_deals(match, range(number, number + 1)):
        end = deal.moments[-1]
        return describe_face(end.view(None)) | {"deal": number, "totals": end.running_totals()}
    return None


def _describe_deal(deal: ReplayedDeal) -> dict[str, Any]:
    end = deal.moments[-1].view(None)
    return {
        "number": deal.row.number,
        "plays": [describe_play(end, number, by) for number, by in enumerate(deal.made_by, 1)],
        "changes": list(_changes(deal.moments)),
    }


def _changes(moments: list[engine.Deal]) -> Iterator[Frame]:
    """The first frame whole, then only what each play changed. Counts and hands go by seat."""
    before: Frame = {}
    counts: dict[int, Frame] = {}
    hands: dict[int, CardSet] = {}
    for moment in moments:
        frame = describe_face(moment.view(None))
        frame |= {"turn": moment.turn, "totals": moment.running_totals()}
        new_counts = _news(counts, dict(enumerate(frame.pop("counts"))))
        new_hands = _news(hands, dict(enumerate(moment.hands)))
        yield _news(before, frame) | {
            "counts": new_counts,
            "hands": {seat: names_in(moment.view(seat).hand) for seat in new_hands},
        }


def _news(known: dict[Any, Any], present: dict[Any, Any]) -> dict[Any, Any]:
    """Brings ``known`` up to date, and returns what that took."""
    news = {key: value for key, value in present.items() if key not in known or known[key] != value}
    known.update(news)
    return news
