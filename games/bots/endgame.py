"""The last round of a two-player deal, solved: the unseen cards are then the rival's hand."""

from collections.abc import Iterable
from functools import cache
from math import inf

from games.engine import Move
from games.engine.cards import CardSet
from games.engine.moves import legal_moves
from games.engine.seat_view import SeatView

from .greed import group_alike, table_after
from .search import Search
from .tally import SEAT_BITS, Tally, tally_of


def all_is_known(view: SeatView) -> bool:
    return view.players == 2 and view.round == view.rounds


def solve(search: Search, moves: Iterable[Move]) -> dict[Move, float]:
    """What each move makes sure of, whatever the rival does. Minimax with alpha-beta pruning."""
    view, appraisal = search.view, search.appraisal

    @cache
    def options(hand: CardSet, table: CardSet) -> list[Move]:
        return list(group_alike(legal_moves(hand, table, view.rules)))

    def value(
        move: Move,
        place: int,
        hands: tuple[CardSet, CardSet],
        table: CardSet,
        tally: Tally,
        last: int,
        window: tuple[float, float],
    ) -> float:
        """The value once ``place`` has made the move; its hand is the first of ``hands``."""
        hands, table = (hands[1], hands[0] ^ 1 << move.card), table_after(table, move)
        if move.captured:
            tally, last = tally + (tally_of(move.cards) << SEAT_BITS * place), place
        if not hands[0]:
            return appraisal[tally + (tally_of(table) << SEAT_BITS * last)]

        # No line can end better than with all the rest of the cards, nor worse than with none.
        rest = tally_of(table | hands[0] | hands[1])
        low = max(window[0], appraisal[tally + (rest << SEAT_BITS * (1 - search.place))])
        high = min(window[1], appraisal[tally + (rest << SEAT_BITS * search.place)])
        own_turn = place != search.place
        for reply in options(hands[0], table) if low < high else ():
            result = value(reply, 1 - place, hands, table, tally, last, (low, high))
            low, high = (max(low, result), high) if own_turn else (low, min(high, result))
            if low >= high:
                break
        return low if own_turn else high

    start = search.place, (view.hand, view.unseen), view.table, search.tally, search.last
    return {move: value(move, *start, (-inf, inf)) for move in moves}
