"""The computer players. Each turns a seat's view and a source of chance into a move."""

from random import Random
from typing import Protocol

from games.engine import Move
from games.engine.seat_view import SeatView

from .owl import Owl
from .simple import Chick, Sparrow, Starling


class Bot(Protocol):
    def choose(self, view: SeatView, rng: Random, effort: float = 1.0) -> Move:
        """The same view, seed and effort give the same move. Effort, up to 1, scales the work."""


BOTS: dict[str, Bot] = {
    "chick": Chick(),
    "sparrow": Sparrow(),
    "starling": Starling(),
    "owl": Owl(),
}

__all__ = ["BOTS", "Bot"]
