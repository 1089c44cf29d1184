"""A tree search over what the seat will know, to the end of the round.

All the guesses go down the tree together. A rival plays greedily, and the guesses part ways by
the card that it shows. At its own turn the seat picks one card for all the guesses that are still
together, since it could not tell them apart.
"""

from collections.abc import Iterable

from games.engine import Move
from games.engine.cards import Card, CardSet, cards_in
from games.engine.seat_view import SeatView

from .goals import Appraisal, Goal, place_of
from .greed import grab, table_after
from .guesses import Guess
from .tally import SEAT_BITS, Tally, tally_of, tally_of_piles

_WORST = -1e9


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

    def values(self, moves: Iterable[Move], guesses: list[Guess]) -> dict[Move, float]:
        """The goal's mean value after each move."""
        return {move: self._after(move, guesses) / len(guesses) for move in moves}

    def own_options(self, table: CardSet, played: CardSet) -> list[Card]:
        cards = [card for card in self._hand if not played >> card & 1]
        if self.view.rules.must_capture:
            return [card for card in cards if grab(card, table)[2]] or cards
        return cards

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
            if self._last_round:
                tally += tally_of(table) << SEAT_BITS * last
            return self.appraisal[tally] * len(guesses)

        place = self._turns[step]
        branches: dict[Card, list[Guess]] = {}
        if place == self.place:
            branches = dict.fromkeys(self.own_options(table, played), guesses)
        else:
            for guess in guesses:
                most = _WORST
                for card in guess[place]:
                    if not played >> card & 1 and (gain := grab(card, table)[0]) > most:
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
