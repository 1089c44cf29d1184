"""The hint: the owl's move, with a reason."""

from random import Random
from typing import NamedTuple

from games.bots import BOTS
from games.engine import Move
from games.engine.seat_view import SeatView

from .explain import why_good
from .reasons import Reason


class Advice(NamedTuple):
    move: Move
    reason: Reason


def hint(view: SeatView, rng: Random, effort: float = 1.0) -> Advice:
    move = BOTS["owl"].choose(view, rng, effort)
    return Advice(move, why_good(view, move))
