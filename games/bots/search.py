"""A tree search over what the seat will know, to the end of the round.

All the guesses go down the tree together. A rival plays greedily or by a good player's habits, and
the guesses part ways by the card that it shows. At its own turn the seat picks one card for all the
guesses that are still together, since it could not tell them apart.
"""

from collections.abc import Iterable
from math import inf

from games.engine import Move
from games.engine.cards import ALL_CARDS, JACKS, Card, CardSet, cards_in
from games.engine.seat_view import SeatView

from .goals import Appraisal, Goal, lead, place_of
from .greed import grab, table_after
from .guesses import Guess
from .habits import Habits
from .leftovers import Leftovers
from .outlook import Outlook
from .reading import is_fitted, rival_habits
from .simple import JACK_IN_HAND
from .tally import SEAT_BITS, Tally, tally_of, tally_of_piles

_WORST = -1e9
_HORIZON = 4
"""From this many plays ahead, habits cost more time than they repay."""


class Search:
    """Seats are places here, counted from the leader. ``last`` is the last to have captured."""

    def __init__(self, view: SeatView, goal: Goal) -> None:
        if view.seat is None or view.seat != view.turn:
            raise ValueError("Only the seat whose turn it is has a move to choose.")
        self.view = view
        self.place = place_of(view, view.seat)
        self.appraisal = Appraisal(view, view.seat, goal)
        self.tally = tally_of_piles(view.piles[view.dealer + 1 :] + view.piles[: view.dealer + 1])
        self.last = place_of(view, view.last_capturer or 0)
        self._hand = cards_in(view.hand)
        self._last_round = view.round == view.rounds
        plays = range(len(view.moves), view.round * view.plays_in_a_round)
        self._turns = [play % view.players for play in plays]
        self._last_cards = len(plays) - view.players
        self._first_step = len(view.moves) % view.plays_in_a_round
        self._habits = rival_habits(view)
        self._jack_in_hand = JACK_IN_HAND if self._habits else 0
        self._leftovers: Leftovers | None = None
        self._bounds = [-inf, inf]
        if is_fitted(view):
            self._count_leftovers(Appraisal(view, view.seat_of_play(1), lead))

    def values(self, moves: Iterable[Move], guesses: list[Guess]) -> dict[Move, float]:
        """The goal's mean value after each move."""
        return {move: self._after(move, guesses) / len(guesses) for move in moves}

    def own_options(self, table: CardSet, played: CardSet) -> list[Card]:
        cards = [card for card in self._hand if not played >> card & 1]
        if self.view.rules.must_capture:
            return [card for card in cards if grab(card, table)[2]] or cards
        return cards

    def _count_leftovers(self, leaders_lead: Appraisal) -> None:
        """Leftovers come in points of lead. What is still at stake turns them into the goal's."""
        view = self.view
        rest = tally_of(ALL_CARDS ^ sum(view.piles))
        won, lost = self.tally + rest, self.tally + (rest << SEAT_BITS)
        if at_stake := leaders_lead[won] - leaders_lead[lost]:
            scale = (self.appraisal[won] - self.appraisal[lost]) / at_stake
            outlook = Outlook(self.tally, view.unseen)
            self._leftovers = Leftovers(outlook, view.round + 1 == view.rounds, scale)
            self._bounds = sorted((self.appraisal[won], self.appraisal[lost]))

    def _after(self, move: Move, guesses: list[Guess]) -> float:
        tally, last = self.tally, self.last
        if move.captured:
            tally, last = tally + (tally_of(move.cards) << SEAT_BITS * self.place), self.place
        table = table_after(self.view.table, move)
        return self._total(1, table, 1 << move.card, tally, last, guesses)

    def _total(
        self,
        step: int,
        table: CardSet,
        played: CardSet,
        tally: Tally,
        last: int,
        guesses: list[Guess],
    ) -> float:
        """The value from here, summed over the guesses. This is where the owl's time goes."""
        if step == len(self._turns):
            return self._value(table, tally, last) * len(guesses)
        if step >= self._last_cards and len(guesses) == 1:
            # Nothing is left to choose or to tell apart, and most of the tree's nodes are here.
            for place in self._turns[step:]:
                for card in self._hand if place == self.place else guesses[0][place]:
                    if not played >> card & 1:
                        _, table, taken = grab(card, table)
                        if taken:
                            tally, last = tally + (taken << SEAT_BITS * place), place
            return self._value(table, tally, last)

        place = self._turns[step]
        branches: dict[Card, list[Guess]] = {}
        if place == self.place:
            branches = dict.fromkeys(self.own_options(table, played), guesses)
        elif self._habits and step < _HORIZON and step < self._last_cards:
            branches = self._by_habits(self._habits, step, table, played, guesses)
        else:
            for guess in guesses:
                most = _WORST
                for card in guess[place]:
                    if not played >> card & 1:
                        gain: float = grab(card, table)[0]
                        if JACKS >> card & 1:
                            gain -= self._jack_in_hand
                        if gain > most:
                            most, choice = gain, card
                branches.setdefault(choice, []).append(guess)

        totals = []
        for card, together in branches.items():
            _, left, taken = grab(card, table)
            totals.append(
                self._total(
                    step + 1,
                    left,
                    played | 1 << card,
                    tally + (taken << SEAT_BITS * place),
                    place if taken else last,
                    together,
                )
            )
        return max(totals) if place == self.place else sum(totals)

    def _value(self, table: CardSet, tally: Tally, last: int) -> float:
        if self._last_round:
            tally += tally_of(table) << SEAT_BITS * last
        if self._leftovers is None:
            return self.appraisal[tally]
        value = self.appraisal[tally] + self._leftovers[table]
        low, high = self._bounds
        return low if value < low else high if value > high else value

    def _by_habits(
        self, habits: Habits, step: int, table: CardSet, played: CardSet, guesses: list[Guess]
    ) -> dict[Card, list[Guess]]:
        by_hand: dict[tuple[Card, ...], list[Guess]] = {}
        for guess in guesses:
            by_hand.setdefault(tuple(guess[1 - self.place]), []).append(guess)
        branches: dict[Card, list[Guess]] = {}
        for dealt, together in by_hand.items():
            hand = [card for card in dealt if not played >> card & 1]
            scores = habits.scores(self._first_step + step, table, hand)
            branches.setdefault(hand[scores.index(max(scores))], []).extend(together)
        return branches
