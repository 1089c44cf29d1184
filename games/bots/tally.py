"""All that the score depends on, packed into one integer, so that a capture is one addition.

Each seat has 12 bits: its count of cards, its count of clubs, the 10♦ and the 2♣.
"""

from collections.abc import Sequence
from typing import TypeAlias

from games.engine.cards import CLUBS, TEN_OF_DIAMONDS, TWO_OF_CLUBS, CardSet

Tally: TypeAlias = int

SEAT_BITS = 12
_CLUB, _TEN, _TWO = 1 << 6, 1 << 10, 1 << 11


def tally_of(cards: CardSet) -> Tally:
    """The cards as seat 0's pile. Shift it by ``SEAT_BITS`` for each later seat."""
    return (
        cards.bit_count()
        + _CLUB * (cards & CLUBS).bit_count()
        + (_TEN if cards & TEN_OF_DIAMONDS else 0)
        + (_TWO if cards & TWO_OF_CLUBS else 0)
    )


def tally_of_piles(piles: Sequence[CardSet]) -> Tally:
    return sum(tally_of(pile) << SEAT_BITS * seat for seat, pile in enumerate(piles))


class Fields:
    """Masks that pick one thing out of every seat's part of a tally."""

    CARDS, CLUBS, TEN, TWO = (
        sum(field << SEAT_BITS * seat for seat in range(4))
        for field in (_CLUB - 1, _TEN - _CLUB, _TEN, _TWO)
    )


def counts(tally: Tally, field: int, players: int) -> list[int]:
    """One field of the tally, for each seat."""
    picked = (tally & field) // (field & -field)
    return [picked >> SEAT_BITS * seat & (1 << SEAT_BITS) - 1 for seat in range(players)]
