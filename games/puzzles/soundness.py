"""The test that a position must pass to be a puzzle, whether it ships or is a player's own."""

from math import sqrt
from statistics import fmean, stdev

from games.bots.endgame import all_is_known
from games.bots.greed import greed, group_alike
from games.engine import Move
from games.engine.seat_view import SeatView

from .endgames import perfect_moves
from .trials import Trial, greedy, thinking

# In points of lead. A move that loses something in between makes the position unfit.
AS_GOOD, CLEARLY_WORSE = 0.1, 0.25
SIGMAS = 3
SEEDS = (1, 2)
GUESSES = 120
MOST_MOVES = 12


def obvious_moves(view: SeatView) -> list[Move]:
    """The sparrow's."""
    moves = view.legal_moves()
    return [move for move in moves if greed(move) == max(map(greed, moves))]


def solutions_of(view: SeatView) -> list[Move]:
    """Every move that counts as right, or none if the position makes no puzzle."""
    solutions = perfect_moves(view) if all_is_known(view) else _clearly_best(view)
    return [] if set(solutions) & set(obvious_moves(view)) else solutions


def _clearly_best(view: SeatView) -> list[Move]:
    """The same moves must stand out against both kinds of rival, under each seed."""
    groups = group_alike(view.legal_moves())
    if len(groups) > MOST_MOVES:
        return []
    agreed = None
    for seed in SEEDS:
        for rival in (greedy, thinking):
            best = _standing_out(Trial(view, rival(view)).leads(list(groups), GUESSES, seed))
            if not best or agreed not in (None, best):
                return []
            agreed = best
    return [move for first in agreed or () for move in groups[first]]


def _standing_out(leads: dict[Move, list[float]]) -> list[Move]:
    top, good = max(leads.values(), key=sum), []
    for move, own in leads.items():
        gaps = [best - this for best, this in zip(top, own, strict=True)]
        if fmean(gaps) <= AS_GOOD:
            good.append(move)
        elif fmean(gaps) < max(CLEARLY_WORSE, SIGMAS * stdev(gaps) / sqrt(len(gaps))):
            return []
    return good
