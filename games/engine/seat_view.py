"""What one seat knows. Sockets, pages, bots and hints all see a deal through this and only this."""

from dataclasses import dataclass

from .cards import ALL_CARDS, CardSet
from .moves import Move, legal_moves
from .rules import HAND_SIZE, PLAYS_IN_A_DEAL, Rules, seat_of_play
from .tricks import Trick


@dataclass(frozen=True, slots=True)
class Face:
    """The part of a deal that lies face up, which everybody at the table has seen."""

    rules: Rules
    players: int
    dealer: int
    totals: tuple[int, ...]
    """The match's score before this deal."""
    opening_table: CardSet
    moves: tuple[Move, ...]
    table: CardSet
    piles: tuple[CardSet, ...]
    tricks: tuple[Trick, ...]

    @property
    def is_over(self) -> bool:
        return len(self.moves) == PLAYS_IN_A_DEAL

    @property
    def turn(self) -> int | None:
        return None if self.is_over else self.seat_of_play(len(self.moves) + 1)

    @property
    def last_capturer(self) -> int | None:
        return self.tricks[-1].seat if self.tricks else None

    @property
    def plays_in_a_round(self) -> int:
        return HAND_SIZE * self.players

    @property
    def rounds(self) -> int:
        return PLAYS_IN_A_DEAL // self.plays_in_a_round

    @property
    def round(self) -> int:
        """The round being played, from 1; the last one once the deal is over."""
        return min(len(self.moves) // self.plays_in_a_round + 1, self.rounds)

    def seat_of_play(self, number: int) -> int:
        return seat_of_play(number, self.dealer, self.players)


@dataclass(frozen=True, slots=True)
class SeatView(Face):
    """The face of the deal and one seat's own hand. A spectator has no seat and no hand."""

    seat: int | None
    hand: CardSet
    hand_sizes: tuple[int, ...]

    @property
    def unseen(self) -> CardSet:
        """The cards in the other hands and the stock, with no sign of which lies where."""
        return ALL_CARDS & ~(self.hand | self.table | sum(self.piles))

    def legal_moves(self) -> list[Move]:
        return legal_moves(self.hand, self.table, self.rules) if self.seat == self.turn else []
