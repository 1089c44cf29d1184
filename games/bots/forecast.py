"""The network's scores as chances: who will win each point, and which card comes next."""

from collections.abc import Sequence
from functools import lru_cache
from math import exp

from games.engine import Move
from games.engine.cards import ALL_CARDS, CLUBS, TEN_OF_DIAMONDS, TWO_OF_CLUBS, CardSet, cards_in

from .greed import grab
from .network import OUTPUT_SCALE
from .position import NOBODY, Position

COUNTED = (TEN_OF_DIAMONDS, TWO_OF_CLUBS, CLUBS, ALL_CARDS)
"""Each of the deal's points goes to whoever has the most of one of these."""
NEXT_CARD = 5 * len(COUNTED)
"""The scores are five for each point, and from here one for each kind of card."""


@lru_cache(maxsize=1 << 10)
def contenders(piles: tuple[CardSet, ...]) -> tuple[tuple[int, ...], ...]:
    """For each point, who may still win it. NOBODY stands for a tie."""
    found: list[tuple[int, ...]] = []
    for counted in COUNTED:
        held = [(pile & counted).bit_count() for pile in piles]
        left = counted.bit_count() - sum(held)
        second, first = sorted(held)[-2:]
        if first > second + left:
            found.append((held.index(first),))
        else:
            tie = (NOBODY,) if counted.bit_count() > 1 else ()
            found.append((*range(len(piles) if left else 0), *tie))
    return tuple(found)


def chances(piles: tuple[CardSet, ...], scores: Sequence[int]) -> list[list[float]]:
    """For each point, the chance of each of its ``contenders``."""
    return [
        _softened([scores[5 * point + seat] for seat in seats])
        for point, seats in enumerate(contenders(piles))
    ]


def replies(position: Position, scores: Sequence[int]) -> dict[Move, float]:
    """The chance of each kind of card from the rival to play, who takes the most with it."""
    cards = cards_in(position.unseen)
    outputs = [26 if 1 << c == TEN_OF_DIAMONDS else c // 4 * 2 + (c % 4 > 0) for c in cards]
    kinds: dict[int, float] = {}
    for output, p in zip(outputs, _softened([scores[NEXT_CARD + o] for o in outputs]), strict=True):
        kinds[output] = kinds.get(output, 0) + p
    return {grab(cards[outputs.index(output)], position.table): p for output, p in kinds.items()}


def _softened(scores: list[int]) -> list[float]:
    """Counted from the highest, since a certain point's score can be too large for ``exp``."""
    most = max(scores)
    odds = [exp((score - most) / OUTPUT_SCALE) for score in scores]
    total = sum(odds)
    return [each / total for each in odds]
