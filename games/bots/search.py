"""What a move is worth: the network's forecast, sharpened by looking at the likely replies."""

from collections.abc import Iterable
from functools import cache, partial
from itertools import product
from operator import mul

from games.engine import Move
from games.engine.cards import cards_in
from games.engine.seat_view import SeatView

from .forecast import chances, contenders, replies
from .goals import Goal
from .greed import grab, options
from .inputs import inputs_of
from .network import Network, network_for
from .position import Position

WORK = {2: 7, 3: 4, 4: 4}
"""By the number of players. With three or four, it is better spent on the last round."""
LAST_ROUND_WORK = 20
"""There a line reaches the deal's real end, so more work goes on paying."""
FEW = 3
"""With no more unseen cards than this, a line is played to the end whatever its work."""
GLANCE_SHARE = 0.3
"""The glance and the search err in different ways, so a mix of the two is better than either."""
RARE = 0.01
"""A reply with less of a chance is left out."""


class Search:
    """Each reply gets a share of the work by its chance, and a line goes on while it has 1."""

    def __init__(self, view: SeatView, goal: Goal, network: Network | None = None) -> None:
        scores = (network or network_for(view.players)).scores
        self._scores = cache(lambda position: scores(inputs_of(position)))
        self._payoffs = cache(partial(_payoffs, view, goal))
        self.start, self.is_last_round = Position.of(view), view.round == view.rounds

    def glance(self, moves: Iterable[Move]) -> dict[Move, float]:
        return {move: self.value(self.start.after(move)) for move in moves}

    def closer_look(self, moves: Iterable[Move], effort: float = 1) -> dict[Move, float]:
        """In the last round the search sees how the deal really ends, and stands alone."""
        work = effort * (LAST_ROUND_WORK if self.is_last_round else WORK[len(self.start.piles)])
        searched = {move: self.value(self.start.after(move), work) for move in moves}
        if self.is_last_round:
            return searched
        return {
            move: GLANCE_SHARE * glance + (1 - GLANCE_SHARE) * searched[move]
            for move, glance in self.glance(searched).items()
        }

    def value(self, position: Position, work: float = 0) -> float:
        payoffs = self._payoffs(contenders(position.piles))
        if len(payoffs) == len(payoffs[0]) == 1:
            return payoffs[0][0]
        if position.turn == 0 and position.hand:
            moves = options(position.hand, position.table, position.rules)
            ways = list(map(position.after, moves))
            if work < 1:
                return max(map(self.value, ways))
            return self.value(max(ways, key=self.value), work)
        if (unseen := position.unseen.bit_count()) == 1:
            return self.value(position.after(grab(cards_in(position.unseen)[0], position.table)))
        scores = self._scores(position)
        # The next round's hands are too many to try.
        if (work < 1 and unseen > FEW) or (position.step == 0 and not position.hand):
            ten, two, clubs, cards = chances(position.piles, scores)
            races = [a * b for a in clubs for b in cards]
            rows = zip([a * b for a in ten for b in two], payoffs, strict=True)
            return sum([chance * sum(map(mul, races, row)) for chance, row in rows])
        likely = {move: p for move, p in replies(position, scores).items() if p >= RARE}
        total = sum(p * self.value(position.after(move), work * p) for move, p in likely.items())
        return total / sum(likely.values())


def _payoffs(view: SeatView, goal: Goal, seats: tuple[tuple[int, ...], ...]) -> list[list[float]]:
    """A row for each way to share the two prizes, and a column for each way to end the races."""
    seat = view.seat or 0
    places = [(each - seat) % view.players for each in range(view.players)]
    return [
        [
            goal(view, seat, [(*prizes, *races).count(place) for place in places])
            for races in product(*seats[2:])
        ]
        for prizes in product(*seats[:2])
    ]
