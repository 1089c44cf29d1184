"""What a table offers to the next card played in a two-player deal, in points of lead."""

from math import inf
from typing import NamedTuple

from games.engine.cards import (
    CLUBS,
    DECK,
    JACKS,
    KINGS,
    NUMERALS,
    QUEENS,
    RANKS,
    CardSet,
    cards_in,
    value_of,
)

from .forecast import MAJORITIES, forecast
from .greed import PRIZES
from .tally import SEAT_BITS, Tally, counts

JACK = RANKS.index("J")
_LEAST_WORTH = 0.01
"""Keeps a capture above nothing once the majorities are decided."""


class Offer(NamedTuple):
    gains: list[float]
    """The most that a card of each rank can take, or minus infinity."""
    chance: float
    """That a card from the pool can capture. Jacks are left out, here and in the mean."""
    mean: float
    sweep: float
    """What a Jack would make."""


class Outlook(dict[CardSet, Offer]):
    """Each table's offer to a card drawn from the pool, worked out once."""

    def __init__(self, tally: Tally, pool: CardSet) -> None:
        self.card = _stake("cards", tally, 4) + _LEAST_WORTH
        self.club = _stake("clubs", tally, 2)
        self.worths = [self.worth(1 << card) for card in DECK]
        ranks = [pool & 0b1111 << 4 * rank for rank in range(len(RANKS))]
        size = max(pool.bit_count(), 1)
        self.shares = [cards.bit_count() / size for cards in ranks]
        self.own_worths = [self.worth(cards) / size for cards in ranks]
        self._takers = [
            (rank, self.shares[rank], self.own_worths[rank])
            for rank, cards in enumerate(ranks)
            if cards & ~JACKS
        ]
        self._sums = {0: [-inf] * 10 + [0.0]}
        self._faces: dict[CardSet, list[float]] = {}

    def worth(self, cards: CardSet) -> float:
        return (
            self.card * cards.bit_count()
            + self.club * (cards & CLUBS).bit_count()
            + (cards & PRIZES).bit_count()
        )

    def __missing__(self, table: CardSet) -> Offer:
        numerals = table & NUMERALS
        gains = self._best_sums(numerals)[:JACK] + self._best_faces(table ^ numerals)
        if numerals and not table & JACKS:
            gains[JACK] = self.worth(numerals)
        chance = mean = 0.0
        for rank, share, own in self._takers:
            if gains[rank] > 0:
                chance += share
                mean += share * gains[rank] + own
        sweep = gains[JACK] + self.card if gains[JACK] > 0 else 0
        self[table] = offer = Offer(gains, chance, mean, sweep)
        return offer

    def _best_sums(self, numerals: CardSet) -> list[float]:
        """The best group that adds up to 10, 9 and so on down to 0: what an ace takes is first."""
        if (best := self._sums.get(numerals)) is None:
            card = numerals.bit_length() - 1
            without, worth = self._best_sums(numerals ^ 1 << card), self.worths[card]
            best = self._sums[numerals] = without.copy()
            for rank, rest in enumerate(without[value_of(card) :]):
                if rest + worth > best[rank]:
                    best[rank] = rest + worth
        return best

    def _best_faces(self, faces: CardSet) -> list[float]:
        if faces not in self._faces:
            self._faces[faces] = [
                max((self.worths[card] for card in cards_in(faces & rank)), default=-inf)
                for rank in (JACKS, QUEENS, KINGS)
            ]
        return self._faces[faces]


def _stake(majority: str, tally: Tally, step: int) -> float:
    """What one more card is worth to that majority, measured over a few for smoothness."""
    field, cards = MAJORITIES[majority]
    step = min(step, cards.bit_count() - sum(counts(tally, field, 2)))
    if not step:
        return 0
    won, lost = (
        forecast(majority, (tally & field) + (step * (field & -field) << SEAT_BITS * place), 2)
        for place in (0, 1)
    )
    return (won[0] - won[1] - lost[0] + lost[1]) / (2 * step)
