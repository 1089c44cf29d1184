"""Guesses at the rivals' hands, leaning on what they have passed up in this round."""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from random import Random
from typing import TypeAlias

from games.engine.cards import DECK, JACKS, Card, cards_in
from games.engine.seat_view import SeatView

from .greed import KINDS, grab, greed, table_after

Guess: TypeAlias = list[list[Card]]
"""A hand for each place from the leader's on, in random order. The guesser's is empty."""

# How much less likely a rival is to hold a card, after playing another in its stead.
PASSED_UP = 0.1
JACK_KEPT = 0.25
AS_GOOD = 0.6
FORBIDDEN = 1e-9

_SWEEPS, _WARM_UP = 3, 5


def guesses(view: SeatView, rng: Random) -> Iterator[Guess]:
    """An endless Metropolis walk: swap hidden cards about, and keep the likelier swaps."""
    cards = cards_in(view.unseen)
    rng.shuffle(cards)
    seats = [view.seat_of_play(place + 1) for place in range(view.players)]
    sizes = [0 if seat == view.seat else view.hand_sizes[seat] for seat in seats]
    bounds = list(pairwise(accumulate(sizes, initial=0)))
    held = sum(sizes)
    by_seat = _likelihoods(view)
    odds = [by_seat[seat] for seat, size in zip(seats, sizes, strict=True) for _ in range(size)]
    odds += [[1.0] * len(DECK)] * (len(cards) - held)
    alike = {kind: [card for card in sorted(cards) if KINDS[card] == kind] for kind in KINDS}

    chance, sweeps = rng.random, _SWEEPS * _WARM_UP
    while True:
        for here in list(range(held)) * sweeps:
            there = int(chance() * len(cards))
            a, b = cards[here], cards[there]
            if chance() * odds[here][a] * odds[there][b] < odds[here][b] * odds[there][a]:
                cards[here], cards[there] = b, a
        sweeps = _SWEEPS
        # The 7♥ plays as the 7♠ does. Naming the same one each time lets guesses share a branch.
        kinds = [KINDS[card] for card in cards[:held]]
        named = [alike[kind][kinds[:index].count(kind)] for index, kind in enumerate(kinds)]
        yield [named[start:end] for start, end in bounds]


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
