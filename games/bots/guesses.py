"""Guesses at the rivals' hands, leaning on what they have passed up in this round."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, pairwise
from math import prod
from random import Random
from typing import TypeAlias

from games.engine.cards import DECK, JACKS, Card, cards_in
from games.engine.seat_view import SeatView

from .greed import KINDS, grab, greed, table_after
from .habits import Habits
from .reading import rival_choices, rival_habits

Guess: TypeAlias = list[list[Card]]
"""A hand for each place from the leader's on, whose order breaks ties. The guesser's is empty."""

# How much less likely a greedy rival is to hold a card, after playing another in its stead.
PASSED_UP = 0.1
JACK_KEPT = 0.25
AS_GOOD = 0.6
FORBIDDEN = 1e-9

_SWEEPS, _WARM_UP = 3, 5
_DRAWN, _KEPT = 128, 64


def guesses(view: SeatView, rng: Random) -> Iterator[Guess]:
    """Guesses without end, each as often as it is likely."""
    habits = rival_habits(view)
    return _by_habits(view, habits, rng) if habits else _by_greed(view, rng)


def _by_habits(view: SeatView, habits: Habits, rng: Random) -> Iterator[Guess]:
    """Draws hands at random, and keeps them by how well the whole hand explains the plays."""
    _, made = rival_choices(view)
    cards, alike = cards_in(view.unseen), _alike(view)
    size = sum(view.hand_sizes) - view.hand.bit_count()
    leads = view.seat_of_play(1) == view.seat

    @cache
    def likelihood(*hand: Card) -> float:
        return prod(
            habits.chance(each.step, each.table, each.move.card, [*each.others, *hand])
            for each in made
        )

    # Going through the whole pack before shuffling again gives every card its fair share.
    count = _DRAWN if made else _KEPT
    while True:
        hands: list[list[Card]] = []
        while len(hands) < count:
            rng.shuffle(cards)
            starts = range(0, len(cards) - size + 1, size or 1)
            hands += [sorted(_named(cards[start : start + size], alike)) for start in starts]
        bounds = list(accumulate(likelihood(*hand) for hand in hands))
        offset, stride = rng.random(), bounds[-1] / _KEPT
        for number in rng.sample(range(_KEPT), _KEPT):
            hand = hands[bisect_left(bounds, (number + offset) * stride, hi=len(hands) - 1)]
            yield [[], hand] if leads else [hand, []]


def _by_greed(view: SeatView, rng: Random) -> Iterator[Guess]:
    """A Metropolis walk: swap hidden cards about, and keep the likelier swaps."""
    cards = cards_in(view.unseen)
    rng.shuffle(cards)
    seats = [view.seat_of_play(place + 1) for place in range(view.players)]
    sizes = [0 if seat == view.seat else view.hand_sizes[seat] for seat in seats]
    bounds = list(pairwise(accumulate(sizes, initial=0)))
    held = sum(sizes)
    by_seat = _likelihoods(view)
    odds = [by_seat[seat] for seat, size in zip(seats, sizes, strict=True) for _ in range(size)]
    odds += [[1.0] * len(DECK)] * (len(cards) - held)
    alike = _alike(view)

    chance, sweeps = rng.random, _SWEEPS * _WARM_UP
    while True:
        for here in list(range(held)) * sweeps:
            there = int(chance() * len(cards))
            a, b = cards[here], cards[there]
            if chance() * odds[here][a] * odds[there][b] < odds[here][b] * odds[there][a]:
                cards[here], cards[there] = b, a
        sweeps = _SWEEPS
        named = _named(cards[:held], alike)
        yield [named[start:end] for start, end in bounds]


def _alike(view: SeatView) -> dict[Card, list[Card]]:
    cards = cards_in(view.unseen)
    return {kind: [card for card in cards if KINDS[card] == kind] for kind in set(KINDS)}


def _named(cards: list[Card], alike: dict[Card, list[Card]]) -> list[Card]:
    """The 7♥ plays as the 7♠ does. Naming the same one each time lets guesses share a branch."""
    named: list[Card] = []
    for card in cards:
        for name in alike[KINDS[card]]:
            if name not in named:
                named.append(name)
                break
    return named


def _likelihoods(view: SeatView) -> list[list[float]]:
    """For each seat and card: how well holding that card fits the seat's plays in this round."""
    odds = [[1.0] * len(DECK) for _ in range(view.players)]
    round_start = len(view.moves) - len(view.moves) % view.plays_in_a_round
    table = view.opening_table
    for index, move in enumerate(view.moves):
        seat = view.seat_of_play(index + 1)
        if index >= round_start and seat != view.seat:
            for card in cards_in(view.unseen):
                instead, _, taken = grab(card, table)
                if taken and not move.captured and view.rules.must_capture:
                    odds[seat][card] *= FORBIDDEN
                elif instead > greed(move):
                    odds[seat][card] *= JACK_KEPT if JACKS >> card & 1 else PASSED_UP
                elif instead == greed(move):
                    odds[seat][card] *= AS_GOOD
        table = table_after(table, move)
    return odds
