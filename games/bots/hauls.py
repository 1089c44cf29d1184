"""The best that each rank could take from a table."""

from functools import lru_cache
from typing import NamedTuple

from games.engine.captures import captures
from games.engine.cards import CLUBS, DECK, CardSet

from .greed import PRIZES, worth


class Haul(NamedTuple):
    gain: int
    prizes: int
    clubs: int
    cards: int
    size: int
    """The last three in one number, from 0 to 17."""
    rank: int


@lru_cache(maxsize=1 << 13)
def hauls(table: CardSet) -> list[Haul]:
    """One for each rank that can capture, the greatest first."""
    found = (_best(groups, card >> 2) for card in DECK[::4] if (groups := captures(card, table)))
    return sorted(found, reverse=True)


@lru_cache(maxsize=1 << 13)
def _best(groups: tuple[CardSet, ...], rank: int) -> Haul:
    gain, prizes, clubs, cards = max(
        (worth(group), (group & PRIZES).bit_count(), (group & CLUBS).bit_count(), group.bit_count())
        for group in groups
    )
    size = (min(cards, 3) - 1) * 6 + min(clubs, 2) * 2 + (prizes > 0)
    return Haul(gain, prizes, clubs, cards, size, rank)
