"""The four points of a deal."""

from collections.abc import Sequence
from typing import NamedTuple

from .cards import CLUBS, TEN_OF_DIAMONDS, TWO_OF_CLUBS, CardSet
from .rules import sole_leader

CATEGORIES = ("ten_of_diamonds", "two_of_clubs", "most_clubs", "most_cards")


class Score(NamedTuple):
    """One seat's pile, counted, and which of the points it earns."""

    cards: int
    clubs: int
    ten_of_diamonds: bool
    two_of_clubs: bool
    most_clubs: bool
    most_cards: bool

    @property
    def points(self) -> int:
        return self.ten_of_diamonds + self.two_of_clubs + self.most_clubs + self.most_cards


def score_piles(piles: Sequence[CardSet]) -> tuple[Score, ...]:
    cards = [pile.bit_count() for pile in piles]
    clubs = [(pile & CLUBS).bit_count() for pile in piles]
    most_clubs, most_cards = sole_leader(clubs), sole_leader(cards)
    return tuple(
        Score(
            cards=cards[seat],
            clubs=clubs[seat],
            ten_of_diamonds=bool(pile & TEN_OF_DIAMONDS),
            two_of_clubs=bool(pile & TWO_OF_CLUBS),
            most_clubs=seat == most_clubs,
            most_cards=seat == most_cards,
        )
        for seat, pile in enumerate(piles)
    )
