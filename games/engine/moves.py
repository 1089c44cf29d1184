"""Moves: which are legal, and why the others are not."""

from functools import lru_cache
from typing import NamedTuple

from .captures import captures
from .cards import JACKS, KINGS, NAMES, NUMERALS, Card, CardSet, cards_in, names_in, value_of
from .errors import IllegalMove, gettext_noop
from .rules import Rules


class Move(NamedTuple):
    card: Card
    captured: CardSet = 0

    def __str__(self) -> str:
        return _written(self)

    @property
    def cards(self) -> CardSet:
        """The played card with all that it takes."""
        return self.captured | 1 << self.card


@lru_cache(maxsize=4096)
def _written(move: Move) -> str:
    """Kept, because every state that is sent names the latest plays again."""
    if not move.captured:
        return NAMES[move.card]
    return f"{NAMES[move.card]}x{'+'.join(names_in(move.captured))}"


def legal_moves(hand: CardSet, table: CardSet, rules: Rules) -> list[Move]:
    moves = [Move(card, group) for card in cards_in(hand) for group in captures(card, table) or [0]]
    if rules.must_capture:
        return [move for move in moves if move.captured] or moves
    return moves


def check_move(move: Move, hand: CardSet, table: CardSet, rules: Rules) -> None:
    card, captured = move
    if not hand >> card & 1:
        raise IllegalMove(gettext_noop("That card is not in the hand."))
    if captured & ~table:
        raise IllegalMove(gettext_noop("Only cards on the table can be taken."))
    groups = captures(card, table)
    if captured:
        if captured not in groups:
            raise _wrong_capture(move, table)
    elif groups:
        raise IllegalMove(gettext_noop("This card can capture, so it cannot stay on the table."))
    elif rules.must_capture and any(captures(other, table) for other in cards_in(hand)):
        raise IllegalMove(gettext_noop("In this match you must capture when you can."))


def _wrong_capture(move: Move, table: CardSet) -> IllegalMove:
    played = 1 << move.card
    if played & NUMERALS:
        if move.captured & ~NUMERALS:
            return IllegalMove(gettext_noop("Jacks, Queens and Kings are no part of a sum."))
        total = sum(map(value_of, cards_in(move.cards)))
        return IllegalMove(gettext_noop("These add up to %(total)s, not 11."), total=total)
    if played & JACKS:
        if table & JACKS:
            return IllegalMove(gettext_noop("With a Jack on the table, a Jack takes one Jack."))
        return IllegalMove(gettext_noop("A Jack takes every card except Kings and Queens."))
    if played & KINGS:
        return IllegalMove(gettext_noop("A King takes one King and nothing else."))
    return IllegalMove(gettext_noop("A Queen takes one Queen and nothing else."))
