"""The three bots that judge a move by looking at it."""

from collections.abc import Callable
from random import Random

from games.engine import Move
from games.engine.cards import JACKS
from games.engine.seat_view import SeatView

from .greed import PRIZES, greed, likely_capture, table_after

JACK_IN_HAND = 7.0
"""What a starling would rather go without than spend a Jack, in units of worth."""
CAUTION = 1.0
"""How much a starling minds the next player's likely capture, against its own."""


class Chick:
    """Sees pairs, sweeps and elevens of two cards. It finds longer sums only by accident."""

    def choose(self, view: SeatView, rng: Random, effort: float = 1.0) -> Move:
        return _best(view, rng, _appeal)


class Sparrow:
    """The yardstick: takes the most that it can now, or else lays its cheapest card."""

    def choose(self, view: SeatView, rng: Random, effort: float = 1.0) -> Move:
        return _best(view, rng, greed)


class Starling:
    """Keeps a Jack for a table worth sweeping, and minds what it leaves to the next player."""

    def choose(self, view: SeatView, rng: Random, effort: float = 1.0) -> Move:
        return _best(view, rng, lambda move: _prudence(view, move))


def _best(view: SeatView, rng: Random, score: Callable[[Move], float]) -> Move:
    scores = {move: score(move) for move in view.legal_moves()}
    highest = max(scores.values())
    return rng.choice([move for move, value in scores.items() if value == highest])


def _appeal(move: Move) -> int:
    if not move.captured:
        return -1 if move.cards & (JACKS | PRIZES) else 0
    return 1 if move.captured.bit_count() == 1 or move.cards & JACKS else 0


def _prudence(view: SeatView, move: Move) -> float:
    spent = JACK_IN_HAND if JACKS >> move.card & 1 else 0
    left = likely_capture(table_after(view.table, move), view.unseen)
    return greed(move) - spent - CAUTION * left
