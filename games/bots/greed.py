"""What cards are worth at a glance. This defines the sparrow, the yardstick, so it never changes."""

from games.engine import Move
from games.engine.cards import CLUBS, JACKS, TEN_OF_DIAMONDS, TWO_OF_CLUBS, CardSet

PRIZES = TEN_OF_DIAMONDS | TWO_OF_CLUBS


def worth(cards: CardSet) -> int:
    return cards.bit_count() + 2 * (cards & CLUBS).bit_count() + 8 * (cards & PRIZES).bit_count()


def greed(move: Move) -> int:
    if move.captured:
        return worth(move.cards)
    return -worth(move.cards) - (5 if move.cards & JACKS else 0)
