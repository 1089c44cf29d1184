"""A stand-in for a good player, for the arena. It shares no model of play with the owl."""

from random import Random

from games.bots.endgame import all_is_known, solve
from games.bots.goals import lead
from games.bots.greed import grab, group_alike, table_after
from games.bots.search import Search
from games.bots.tally import SEAT_BITS, tally_of
from games.engine import Move
from games.engine.cards import JACKS, Card, cards_in
from games.engine.seat_view import SeatView

GUESSES = 1000
JACK_IN_HAND = 7
"""What a seat in a playout would rather go without than spend a Jack, in units of worth."""


class MonteCarlo:
    """Plays each move out to the end of the round, against hands dealt at random.

    It counts cards, so it makes no mistake in the last round of two players.
    """

    def choose(self, view: SeatView, rng: Random, effort: float = 1.0) -> Move:
        search = Search(view, lead)
        moves = list(group_alike(view.legal_moves()))
        count = max(1, round(effort * GUESSES))
        if all_is_known(view):
            sure = solve(search, moves)
            moves, count = [move for move in moves if sure[move] == max(sure.values())], 1
        if len(moves) == 1:
            return moves[0]
        deals = [_random_hands(view, rng) for _ in range(count)]
        totals = {move: sum(_play_out(search, move, hands) for hands in deals) for move in moves}
        return max(moves, key=lambda move: round(totals[move] / count, 9))


def _random_hands(view: SeatView, rng: Random) -> list[list[Card]]:
    """A hand for each place from the leader's on, with the seat's own as it is."""
    drawn = rng.sample(cards_in(view.unseen), sum(view.hand_sizes) - view.hand.bit_count())
    seats = (view.seat_of_play(place + 1) for place in range(view.players))
    return [
        cards_in(view.hand)
        if seat == view.seat
        else sorted(drawn.pop() for _ in range(view.hand_sizes[seat]))
        for seat in seats
    ]


def _play_out(search: Search, move: Move, hands: list[list[Card]]) -> float:
    """The value of the move, if everybody then plays greedily but is slow to spend a Jack."""
    view, tally, last = search.view, search.tally, search.last
    table, played = table_after(view.table, move), 1 << move.card
    if move.captured:
        tally, last = tally + (tally_of(move.cards) << SEAT_BITS * search.place), search.place
    for play in range(len(view.moves) + 1, view.round * view.plays_in_a_round):
        place = play % view.players
        cards = [card for card in hands[place] if not played >> card & 1]
        if view.rules.must_capture:
            cards = [card for card in cards if grab(card, table)[2]] or cards
        scores = [grab(card, table)[0] - JACK_IN_HAND * (JACKS >> card & 1) for card in cards]
        card = cards[scores.index(max(scores))]
        _, table, taken = grab(card, table)
        played |= 1 << card
        if taken:
            tally, last = tally + (taken << SEAT_BITS * place), place
    if view.round == view.rounds:
        tally += tally_of(table) << SEAT_BITS * last
    return search.appraisal[tally]
