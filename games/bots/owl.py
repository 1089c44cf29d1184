"""The strongest bot."""

from math import inf
from random import Random

from games.engine import Move
from games.engine.seat_view import SeatView

from .endgame import all_is_known, solve
from .goals import best_of, goal_in
from .greed import options
from .network import Network
from .search import Search

SHORTLIST = 3, 0.12
"""How many moves are searched, and how much worse than the best they may look at a glance."""
LAST_SHORTLIST = 4, inf
"""In the last round, where a glance misleads most."""


class Owl:
    def __init__(self, network: Network | None = None) -> None:
        self._network = network

    def choose(self, view: SeatView, rng: Random, effort: float = 1.0) -> Move:
        if view.seat is None or view.seat != view.turn:
            raise ValueError("Only the seat whose turn it is can choose a move.")
        moves, goal = options(view.hand, view.table, view.rules), goal_in(view)
        if len(moves) == 1:
            return moves[0]
        if all_is_known(view):
            # Of the moves that are best against perfect play, one may do better against greed.
            sure = best_of(solve(view, goal, moves))
            return best_of(solve(view, goal, sure, rival_is_greedy=True))[0]
        search = Search(view, goal, self._network)
        glance = search.glance(moves)
        count, margin = LAST_SHORTLIST if search.is_last_round else SHORTLIST
        # Rounding leaves moves of equal value in their order, which is the greediest first.
        moves = sorted(best_of(glance, margin), key=lambda move: -round(glance[move], 9))[:count]
        return best_of(search.closer_look(moves, effort))[0] if moves[1:] else moves[0]
