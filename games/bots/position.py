"""A deal as the owl remembers it. Seats count from its own, which is 0."""

from functools import reduce
from typing import NamedTuple

from games.engine import Move, Rules
from games.engine.cards import ALL_CARDS, CardSet
from games.engine.rules import HAND_SIZE, PLAYS_IN_A_DEAL
from games.engine.seat_view import SeatView

from .greed import greed, table_after
from .hauls import hauls

NOBODY = 4
NO_DOUBTS = (0,) * 13


class Rival(NamedTuple):
    """What a rival's plays have shown."""

    doubts: tuple[int, ...] = NO_DOUBTS
    """For each rank, from 0 to 3: how much it passed up in this round, if it holds that rank."""
    laid: CardSet = 0
    """The cards that it laid in this round."""
    surprises: int = 0
    """How often it played a rank that was in doubt. A greedy rival never does."""

    def after(self, move: Move, table: CardSet, *, hand_is_empty: bool) -> "Rival":
        rank, made = move.card >> 2, greed(move)
        surprises = self.surprises + (self.doubts[rank] > 0)
        if hand_is_empty:
            return Rival(surprises=surprises)
        doubts = list(self.doubts)
        doubts[rank] = 0
        for haul in hauls(table):
            if (more := haul.gain + 1 - made) > 0:
                doubts[haul.rank] = max(doubts[haul.rank], 1 + (more > 3) + (more > 8))
        return Rival(tuple(doubts), self.laid | (0 if move.captured else move.cards), surprises)


class Position(NamedTuple):
    rules: Rules
    plays: int
    turn: int
    hand: CardSet
    unseen: CardSet
    table: CardSet
    piles: tuple[CardSet, ...]
    last_capturer: int
    rivals: tuple[Rival, ...]

    @classmethod
    def of(cls, view: SeatView) -> "Position":
        if view.seat is None:
            raise ValueError("A spectator has no position.")
        players, table = view.players, view.opening_table
        leader = (view.seat_of_play(1) - view.seat) % players
        rivals = (Rival(),) * (players - 1)
        start = cls(view.rules, 0, leader, 0, ALL_CARDS, table, (0,) * players, NOBODY, rivals)
        played = reduce(cls.after, view.moves, start)
        return played._replace(hand=view.hand, unseen=view.unseen)

    @property
    def step(self) -> int:
        """The plays made in this round. When it comes back to 0, no hand is dealt."""
        return self.plays % (HAND_SIZE * len(self.piles))

    def after(self, move: Move) -> "Position":
        rules, plays, turn, hand, unseen, table, piles, last, rivals = self
        players, gone = len(piles), ~move.cards
        if turn:
            is_last = self.step >= (HAND_SIZE - 1) * players
            rival = rivals[turn - 1].after(move, table, hand_is_empty=is_last)
            rivals = (*rivals[: turn - 1], rival, *rivals[turn:])
        table = table_after(table, move)
        if move.captured:
            piles, last = _added(piles, turn, move.cards), turn
        if plays + 1 == PLAYS_IN_A_DEAL and last != NOBODY:
            piles, table = _added(piles, last, table), 0
        turn = (turn + 1) % players
        return Position(
            rules, plays + 1, turn, hand & gone, unseen & gone, table, piles, last, rivals
        )


def _added(piles: tuple[CardSet, ...], seat: int, cards: CardSet) -> tuple[CardSet, ...]:
    return (*piles[:seat], piles[seat] | cards, *piles[seat + 1 :])
