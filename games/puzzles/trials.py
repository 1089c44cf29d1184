"""Trying moves against one kind of rival, over many guesses at the hidden hands."""

from collections.abc import Callable, Sequence
from functools import cache
from random import Random

from games.bots.goals import Appraisal, lead, place_of
from games.bots.greed import grab, likely_capture, table_after
from games.bots.simple import JACK_IN_HAND
from games.bots.tally import SEAT_BITS, Tally, tally_of, tally_of_piles
from games.engine import Move
from games.engine.cards import JACKS, Card, CardSet, card_set, cards_in
from games.engine.seat_view import SeatView

Rival = Callable[[Card, CardSet], float]
"""How much a rival likes playing this card on this table."""


def greedy(view: SeatView) -> Rival:
    return lambda card, table: grab(card, table)[0]


def thinking(view: SeatView) -> Rival:
    """Keeps a Jack for a table worth sweeping, and minds what it leaves."""
    danger = cache(lambda table: likely_capture(table, view.unseen | view.hand))

    def liking(card: Card, table: CardSet) -> float:
        gain, left, _taken = grab(card, table)
        return gain - JACK_IN_HAND * (JACKS >> card & 1) - danger(left)

    return liking


class Trial:
    """Plays the round out, with the seat's best cards. Seats are places, from the leader's on."""

    def __init__(self, view: SeatView, rival: Rival) -> None:
        assert view.seat is not None
        self._view, self._rival = view, rival
        self._place = place_of(view, view.seat)
        self._appraisal = Appraisal(view, view.seat, lead)

    def leads(self, moves: Sequence[Move], guesses: int, seed: int) -> dict[Move, list[float]]:
        """Each move's lead in points, guess by guess."""
        rng, view = Random(seed), self._view
        tally = tally_of_piles(view.piles[view.dealer + 1 :] + view.piles[: view.dealer + 1])
        last = place_of(view, view.last_capturer or 0)
        found: dict[Move, list[float]] = {move: [] for move in moves}
        for _ in range(guesses):
            hands = self._guess(rng)
            for move in moves:
                taken = tally_of(move.cards) if move.captured else 0
                outcome = table_after(view.table, move), taken
                found[move].append(self._after(self._place, move.card, outcome, hands, tally, last))
        return found

    def _guess(self, rng: Random) -> list[CardSet]:
        view, hands = self._view, []
        hidden = rng.sample(cards_in(view.unseen), view.unseen.bit_count())
        for seat in (view.seat_of_play(place + 1) for place in range(view.players)):
            size = 0 if seat == view.seat else view.hand_sizes[seat]
            hands.append(card_set(hidden.pop() for _ in range(size)))
        hands[self._place] = view.hand
        return hands

    def _after(
        self,
        place: int,
        card: Card,
        outcome: tuple[CardSet, Tally],
        hands: list[CardSet],
        tally: Tally,
        last: int,
    ) -> float:
        view, (table, taken) = self._view, outcome
        hands = [hand & ~(1 << card) for hand in hands]
        tally, last = tally + (taken << SEAT_BITS * place), place if taken else last
        place = (place + 1) % view.players
        if not (cards := cards_in(hands[place])):
            leftovers = tally_of(table) if view.round == view.rounds else 0
            return self._appraisal[tally + (leftovers << SEAT_BITS * last)]
        if view.rules.must_capture:
            cards = [each for each in cards if grab(each, table)[2]] or cards
        if place != self._place:
            cards = [max(cards, key=lambda each: self._rival(each, table))]
        return max(
            self._after(place, each, grab(each, table)[1:], hands, tally, last) for each in cards
        )
