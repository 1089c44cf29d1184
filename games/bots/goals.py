"""What a seat plays for, and how good a tally is for that."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from math import exp, sqrt
from operator import mul
from statistics import fmean
from typing import TypeAlias

from games.engine.scoring import CATEGORIES
from games.engine.seat_view import SeatView

from .forecast import forecast
from .tally import Fields, Tally, counts

Goal: TypeAlias = Callable[[SeatView, int, Sequence[int]], float]
"""How much a seat likes each seat's points at the end of the deal."""

LEAD_IN_A_MATCH = 0.01
"""A point of lead against the whole match: just enough to play on well when it is decided."""


def own_points(view: SeatView, seat: int, points: Sequence[int]) -> float:
    return points[seat]


def lead(view: SeatView, seat: int, points: Sequence[int]) -> float:
    return points[seat] - (sum(points) - points[seat]) / (view.players - 1)


def the_match(view: SeatView, seat: int, points: Sequence[int]) -> float:
    """The chance of winning the match: known if this deal ends it, and else a smooth guess."""
    totals = [before + now for before, now in zip(view.totals, points, strict=True)]
    winner = view.rules.winner(totals)
    if winner is None:
        slope = 1 / sqrt(max(view.rules.target - max(totals), 1))
        chance = 1 / sum(exp(slope * (total - totals[seat])) for total in totals)
    else:
        chance = winner == seat
    return chance + LEAD_IN_A_MATCH * lead(view, seat, points)


def match_can_end(view: SeatView) -> bool:
    return max(view.totals) + len(CATEGORIES) >= view.rules.target


def place_of(view: SeatView, seat: int) -> int:
    """A seat counted from the leader, who leads every round. Tallies and guesses count so."""
    return (seat - view.dealer - 1) % view.players


class Appraisal(dict[Tally, float]):
    """The goal's expected value at the end of a round, worked out once for each tally."""

    def __init__(self, view: SeatView, seat: int, goal: Goal) -> None:
        self._view, self._seat, self._goal = view, seat, goal
        self._payoffs = cache(self._payoffs_given)

    def __missing__(self, tally: Tally) -> float:
        players = self._view.players
        cards = forecast("cards", tally & Fields.CARDS, players)
        clubs = forecast("clubs", tally & Fields.CLUBS, players)
        payoffs = self._payoffs(tally & (Fields.TEN | Fields.TWO))
        self[tally] = value = sum(map(mul, cards, [sum(map(mul, clubs, row)) for row in payoffs]))
        return value

    def _payoffs_given(self, prizes: Tally) -> list[list[float]]:
        """The payoff by who has the most cards and the most clubs; the last place is nobody."""
        players = self._view.players
        holders = [
            [held.index(1)] if any(held) else list(range(players))
            for held in (counts(prizes, field, players) for field in (Fields.TEN, Fields.TWO))
        ]
        places = range(players + 1)
        return [
            [
                fmean([self._payoff((cards, clubs, *pair)) for pair in product(*holders)])
                for clubs in places
            ]
            for cards in places
        ]

    def _payoff(self, winners: tuple[int, ...]) -> float:
        view = self._view
        points = [winners.count(place_of(view, seat)) for seat in range(view.players)]
        return self._goal(view, self._seat, points)
