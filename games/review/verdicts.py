"""The verdict on one decision, from what the seat knew at that moment."""

from random import Random
from typing import Any, Literal, NamedTuple

from games.bots.goals import match_can_end, own_points, the_match
from games.bots.greed import greed, group_alike
from games.engine import Move, parse_move
from games.engine.moves import check_move
from games.engine.seat_view import SeatView

from .estimates import Estimates
from .explain import why_better, why_good
from .reasons import Reason

NOTABLE = 0.15
"""The expected points that make a mistake or a find."""
SIGMAS = 3
"""How many standard errors a gap must span before it counts."""
BATCHES = 10
CLOSER_LOOKS = 4
"""How many more times to run the batches, while the noise could still change the mark."""


class Verdict(NamedTuple):
    play: int
    """The number of this play in the deal, from 1."""
    played: Move
    expected: dict[Move, float]
    """The seat's expected points after each legal move, best first."""
    obvious: float
    """Its expected points after the obvious move, the sparrow's."""
    mark: Literal["mistake", "best"] | None
    reason: Reason | None
    merit: Reason | None = None
    """After a mistake, what is good about the best move."""

    @property
    def best(self) -> Move:
        return next(iter(self.expected))

    @property
    def loss(self) -> float:
        return self.expected[self.best] - self.expected[self.played]

    def as_json(self) -> dict[str, Any]:
        # Pairs, since PostgreSQL would sort an object's keys.
        expected = [(str(move), points) for move, points in self.expected.items()]
        return self._asdict() | {"played": str(self.played), "expected": expected}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Verdict":
        reason, merit = (data[name] and Reason(*data[name]) for name in ("reason", "merit"))
        expected = {parse_move(move): points for move, points in data["expected"]}
        played = parse_move(data["played"])
        return cls(data["play"], played, expected, data["obvious"], data["mark"], reason, merit)


def judge(view: SeatView, played: Move, seed: int) -> Verdict:
    check_move(played, view.hand, view.table, view.rules)
    rng = Random(seed)
    # Moves that are alike are searched once, and the played move stands for its own group.
    groups = {
        played if played in group else first: group
        for first, group in group_alike(view.legal_moves()).items()
    }
    obvious = [move for move in groups if greed(move) == max(map(greed, groups))]
    estimates = Estimates(view, own_points, groups, rng)
    estimates.refine(groups, BATCHES)
    for _ in range(CLOSER_LOOKS):
        if doubts := _doubts(estimates, list(groups), played, obvious):
            estimates.refine([played, *doubts], BATCHES)

    gaps = {move: round(estimates.gap(move, played), 9) for move in groups}
    ranked = sorted(groups, key=lambda move: (-gaps[move], move != played))
    base = estimates.value(played)
    expected = {alike: base + gaps[move] for move in ranked for alike in (move, *groups[move])}
    plain = base + sum(gaps[move] for move in obvious) / len(obvious)
    verdict = Verdict(len(view.moves) + 1, played, expected, plain, None, None)

    best = verdict.best
    if _clearly_better(estimates, best, played) and not _for_the_match(view, played, best, rng):
        fault, merit = why_better(view, best, played), why_good(view, best)
        return verdict._replace(mark="mistake", reason=fault, merit=merit)
    if best == played and all(_clearly_better(estimates, played, move) for move in obvious):
        return verdict._replace(mark="best", reason=why_good(view, played))
    return verdict


def _clearly_better(estimates: Estimates, move: Move, other: Move) -> bool:
    return estimates.gap(move, other) >= max(NOTABLE, SIGMAS * estimates.noise(move, other))


def _doubts(
    estimates: Estimates, moves: list[Move], played: Move, obvious: list[Move]
) -> list[Move]:
    """The moves whose gap to the played one lies too near the line to tell on which side."""
    gaps = {move: estimates.gap(move, played) for move in moves if move != played}
    if max(gaps.values(), default=0) <= 0 and played not in obvious:
        gaps = {move: -gaps[move] for move in obvious}
    margins = {move: SIGMAS * estimates.noise(move, played) for move in gaps}
    return [move for move, gap in gaps.items() if abs(gap - NOTABLE) < margins[move]]


def _for_the_match(view: SeatView, played: Move, best: Move, rng: Random) -> bool:
    """Whether the played move gave up points for a chance of the match that is no worse."""
    if not match_can_end(view):
        return False
    estimates = Estimates(view, the_match, (played, best), rng)
    estimates.refine((played, best), BATCHES // 2)
    return estimates.gap(played, best) >= 0
