"""The strongest bot."""

from itertools import islice
from random import Random

from games.engine import Move
from games.engine.seat_view import SeatView

from .endgame import all_is_known, solve
from .goals import lead, match_can_end, the_match
from .greed import group_alike
from .guesses import guesses
from .reading import is_fitted
from .search import Search

WORK = {2: 800, 3: 480, 4: 320}
"""Guesses times candidate moves, by the number of players."""
FITTED_WORK = 360
"""The same where habits and leftovers count, which makes each guess dearer."""


def guess_count(view: SeatView, moves: int, effort: float = 1.0) -> int:
    work = FITTED_WORK if is_fitted(view) else WORK[view.players]
    return max(1, round(effort * work / moves))


class Owl:
    def __init__(self, search: type[Search] = Search) -> None:
        self._search = search

    def choose(self, view: SeatView, rng: Random, effort: float = 1.0) -> Move:
        search = self._search(view, the_match if match_can_end(view) else lead)
        moves = list(group_alike(view.legal_moves()))
        if all_is_known(view):
            sure = solve(search, moves)
            # Of the moves that are best against perfect play, one may do better against greed.
            moves = [move for move in moves if sure[move] == max(sure.values())]
        if len(moves) == 1:
            return moves[0]
        sample = list(islice(guesses(view, rng), guess_count(view, len(moves), effort)))
        values = search.values(moves, sample)
        # Rounding leaves moves of equal value in their order, which is the greediest first.
        return max(moves, key=lambda move: round(values[move], 9))
