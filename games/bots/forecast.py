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
    found = []
    for point, seats in enumerate(contenders(piles)):
        odds = [exp(scores[5 * point + seat] / OUTPUT_SCALE) for seat in seats]
        total = sum(odds)
        found.append([each / total for each in odds])
    return found


def replies(position: Position, scores: Sequence[int]) -> dict[Move, float]:
    """The chance of each kind of card from the rival to play, who takes the most with it."""
    firsts: dict[int, int] = {}
    odds: dict[int, float] = {}
    for card in cards_in(position.unseen):
        output = 26 if 1 << card == TEN_OF_DIAMONDS else card // 4 * 2 + (card % 4 > 0)
        first = firsts.setdefault(output, card)
        odds[first] = odds.get(first, 0) + exp(scores[NEXT_CARD + output] / OUTPUT_SCALE)
    total = sum(odds.values())
    return {grab(card, position.table): each / total for card, each in odds.items()}
