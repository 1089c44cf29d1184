"""The strongest bot: plays the round out against guessed hands."""

from random import Random

from games.engine import Move
from games.engine.cards import card_set, cards_in
from games.engine.moves import legal_moves
from games.engine.seat_view import SeatView

from .greed import greed, worth

GUESSES = 40


class Owl:
    def choose(self, view: SeatView, rng: Random, effort: float = 1.0) -> Move:
        leads = dict.fromkeys(sorted(view.legal_moves(), key=greed, reverse=True)[:8], 0)
        for _ in range(max(1, round(GUESSES * effort))):
            unseen = iter(rng.sample(cards_in(view.unseen), view.unseen.bit_count()))
            rivals = [
                card_set(next(unseen) for _ in range(view.hand_sizes[seat]))
                for number in range(len(view.moves) + 2, len(view.moves) + view.players + 1)
                for seat in [view.seat_of_play(number)]
            ]
            for move in leads:
                leads[move] += _play_out(view, [view.hand, *rivals], move)
        return max(leads, key=leads.__getitem__)


def _play_out(view: SeatView, hands: list[int], move: Move) -> int:
    table, turn, lead = view.table, 0, 0
    while True:
        hands[turn] ^= 1 << move.card
        table ^= move.captured or move.cards
        if move.captured:
            lead += worth(move.cards) * (-1 if turn else view.players - 1)
        turn = (turn + 1) % view.players
        if not hands[turn]:
            return lead
        move = max(legal_moves(hands[turn], table, view.rules), key=greed)
