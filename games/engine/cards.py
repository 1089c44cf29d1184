"""Cards as small integers and sets of cards as bit masks, because bots play millions of them.

A card is ``4 * rank + suit``, so ascending order is the notation's order: by rank, then suit.
"""

from collections.abc import Iterable
from typing import TypeAlias

Card: TypeAlias = int
CardSet: TypeAlias = int

RANKS = "A23456789TJQK"
SUITS = "CDHS"
NAMES = tuple(rank + suit for rank in RANKS for suit in SUITS)
DECK: tuple[Card, ...] = tuple(range(len(NAMES)))


def card_set(cards: Iterable[Card]) -> CardSet:
    result = 0
    for card in cards:
        result |= 1 << card
    return result


def cards_in(cards: CardSet) -> list[Card]:
    result = []
    while cards:
        lowest = cards & -cards
        result.append(lowest.bit_length() - 1)
        cards ^= lowest
    return result


def names_in(cards: CardSet) -> list[str]:
    return [NAMES[card] for card in cards_in(cards)]


def value_of(numeral: Card) -> int:
    return (numeral >> 2) + 1


def same_rank_as(card: Card) -> CardSet:
    return 0b1111 << (card & ~3)


def _named(part: str) -> CardSet:
    return card_set(card for card in DECK if part in NAMES[card])


ALL_CARDS = card_set(DECK)
JACKS, QUEENS, KINGS = _named("J"), _named("Q"), _named("K")
NUMERALS = ALL_CARDS & ~(JACKS | QUEENS | KINGS)
CLUBS = _named("C")
TEN_OF_DIAMONDS, TWO_OF_CLUBS = _named("TD"), _named("2C")
