"""Which moves of a position count as right, and whether it is clear enough to ship."""

from collections.abc import Sequence

from games.bots.endgame import all_is_known
from games.bots.goals import best_of, lead
from games.bots.greed import greed
from games.bots.search import Search
from games.engine import Move
from games.engine.seat_view import SeatView
from games.review.estimates import estimates

from .shipped import Puzzle

# In points of lead.
AS_GOOD, CLEARLY_WORSE = 0.1, 0.25


def obvious_moves(view: SeatView) -> list[Move]:
    """The sparrow's."""
    moves = view.legal_moves()
    return [move for move in moves if greed(move) == max(map(greed, moves))]


def solutions_of(view: SeatView) -> list[Move]:
    """Every move that is not clearly worse than the best."""
    return best_of(estimates(view, lead), CLEARLY_WORSE)


def is_plain(view: SeatView, solutions: Sequence[Move]) -> bool:
    """Whether an obvious move is right, as it is in no puzzle that ships."""
    return any(move in solutions for move in obvious_moves(view))


def is_clear(view: SeatView, solutions: list[Move]) -> bool:
    """Whether no move lies between right and wrong, by the owl's search or at its first glance."""
    if all_is_known(view):
        return True
    opinions = estimates(view, lead), Search(view, lead).glance(view.legal_moves())
    margins = AS_GOOD, CLEARLY_WORSE
    return all(set(best_of(each, by)) == set(solutions) for each in opinions for by in margins)


def is_doubtful(puzzle: Puzzle) -> bool:
    """A puzzle never changes, but the owl that judged it does."""
    view = (deal := puzzle.deal()).view(deal.turn)
    if all_is_known(view):
        return False
    return not set(map(str, best_of(estimates(view, lead), AS_GOOD))) <= set(puzzle.solutions)
