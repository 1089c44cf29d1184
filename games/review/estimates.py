"""The owl's search run many times over, so that each figure comes with its noise."""

from collections.abc import Collection
from itertools import islice
from math import inf, sqrt
from random import Random
from statistics import fmean, stdev

from games.bots.endgame import all_is_known, solve
from games.bots.goals import Goal
from games.bots.guesses import guesses
from games.bots.owl import guess_count
from games.bots.search import Search
from games.engine import Move
from games.engine.seat_view import SeatView


class Estimates:
    """Batches of guesses. The moves of a batch meet the same guesses, so gaps are sharp."""

    def __init__(self, view: SeatView, goal: Goal, moves: Collection[Move], rng: Random) -> None:
        self._search = Search(view, goal)
        self._guesses = guesses(view, rng)
        self._batch_size = guess_count(view, len(moves))
        self._exact = all_is_known(view)
        self._batches = [solve(self._search, moves)] if self._exact else []

    def refine(self, moves: Collection[Move], batches: int) -> None:
        for _ in range(0 if self._exact else batches):
            sample = list(islice(self._guesses, self._batch_size))
            self._batches.append(self._search.values(moves, sample))

    def value(self, move: Move) -> float:
        return fmean([batch[move] for batch in self._batches if move in batch])

    def gap(self, move: Move, other: Move) -> float:
        return fmean(self._gaps(move, other))

    def noise(self, move: Move, other: Move) -> float:
        """The standard error of the gap."""
        gaps = self._gaps(move, other)
        if self._exact:
            return 0
        return stdev(gaps) / sqrt(len(gaps)) if gaps[1:] else inf

    def _gaps(self, move: Move, other: Move) -> list[float]:
        return [b[move] - b[other] for b in self._batches if move in b and other in b]
