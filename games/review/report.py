"""A whole deal's review, as data to store and to draw."""

from collections.abc import Sequence
from typing import Any

from games.bots.goals import Appraisal, own_points
from games.engine import Deal, Move
from games.engine.seat_view import SeatView

from .verdicts import NOTABLE, Verdict

LUCK = 0.5
"""The points beyond which the cards count as kind or unkind."""


def decisions(deal: Deal, seat: int) -> list[tuple[SeatView, Move]]:
    """The seat's moves that had an alternative, each with what the seat saw before it."""
    found = []
    moment = Deal.start(deal.deck, deal.players, deal.dealer, deal.rules, deal.totals)
    for move in deal.moves:
        if moment.turn == seat and len(moment.legal_moves()) > 1:
            found.append((moment.view(seat), move))
        moment = moment.play(move)
    return found


def summarise(deal: Deal, seat: int, verdicts: Sequence[Verdict]) -> dict[str, Any]:
    """The points are the expected start, plus the play, plus the luck.

    The play is what the seat's moves gained or lost against the obvious ones. The luck is all that
    the seat did not choose: the cards, and what the others did with theirs.
    """
    points = deal.points()[seat]
    start = _rounded(Appraisal(deal.view(seat), seat, own_points)[0])
    play = _rounded(sum(v.expected[v.played] - v.obvious for v in verdicts))
    luck = _rounded(points - start - play)

    curve = {0: start}
    for verdict in verdicts:
        curve.setdefault(verdict.play - 1, _rounded(verdict.expected[verdict.best]))
        curve[verdict.play] = _rounded(verdict.expected[verdict.played])
    curve[len(deal.moves)] = points

    return {
        "expected_start": start,
        "points": points,
        "luck": luck,
        "play": play,
        "curve": [{"play": number, "expected": value} for number, value in curve.items()],
        "decisions": [_as_json(verdict) for verdict in verdicts],
        "summary": {"key": summary_key(luck, play, [v.mark for v in verdicts]), "details": {}},
    }


def summary_key(luck: float, play: float, marks: Sequence[str | None]) -> str:
    """The sentence must agree with the figures, so it names whichever of the two weighed more."""
    cards = "lucky" if luck >= LUCK else "unlucky" if luck <= -LUCK else "even"
    if play <= -LUCK:
        return "costly" if play <= -abs(luck) else f"{cards}_costly"
    if "mistake" in marks or play <= -NOTABLE:
        return f"{cards}_mixed" if play >= NOTABLE else f"{cards}_loose"
    stands_out = play >= NOTABLE and (cards != "even" or play >= abs(luck))
    return f"{cards}_sharp" if stands_out else f"{cards}_sound"


def _as_json(verdict: Verdict) -> dict[str, Any]:
    return {
        "play": verdict.play,
        "played": str(verdict.played),
        "best": str(verdict.best),
        "loss": _rounded(verdict.loss),
        "mark": verdict.mark,
        "reason": verdict.reason._asdict() if verdict.reason else None,
        "merit": verdict.merit._asdict() if verdict.merit else None,
        "moves": [
            {"move": str(move), "expected": _rounded(value)}
            for move, value in verdict.expected.items()
        ],
    }


def _rounded(points: float) -> float:
    # Adding zero turns -0.0, which a page would print with its sign, into 0.0.
    return round(points, 2) + 0.0
