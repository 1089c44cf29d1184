"""The last round of two players, where every move has an exact value."""

from games.bots.endgame import solve
from games.bots.goals import lead
from games.bots.search import Search
from games.engine import Move
from games.engine.seat_view import SeatView


def exact_values(view: SeatView) -> dict[Move, int]:
    """The seat's points less the rival's, when both then play perfectly."""
    solved = solve(Search(view, lead), view.legal_moves())
    return {move: round(value) for move, value in solved.items()}


def perfect_moves(view: SeatView) -> list[Move]:
    values = exact_values(view)
    return [move for move, value in values.items() if value == max(values.values())]
