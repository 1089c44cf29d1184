"""The three bots that judge a move by looking at it."""

from collections.abc import Callable
from random import Random

from games.engine import Move
from games.engine.captures import captures
from games.engine.cards import JACKS, CardSet, cards_in
from games.engine.seat_view import SeatView

from .greed import PRIZES, greed, worth

JACK_IN_HAND = 4.0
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
    return (
        greed(move)
        - spent
        - CAUTION
        * _likely_capture(
            view.table ^ move.cards if not move.captured else view.table ^ move.captured,
            view.unseen,
        )
    )


def _likely_capture(table: CardSet, unseen: CardSet) -> float:
    """The worth that a hand of two unseen cards can expect to take from the table."""
    gains = sorted(
        max((worth(group | 1 << card) for group in captures(card, table)), default=0)
        for card in cards_in(unseen)
    )
    # A card is the better of two as often as there are cards below it.
    pairs = len(gains) * (len(gains) - 1) / 2
    return sum(below * gain for below, gain in enumerate(gains)) / max(pairs, 1)
