"""Tricks: the cards that go on a pile together."""

from enum import StrEnum
from typing import NamedTuple

from .cards import JACKS, NUMERALS, CardSet
from .moves import Move


class TrickKind(StrEnum):
    SUM = "sum"
    PAIR = "pair"
    SWEEP = "sweep"
    LEFTOVERS = "leftovers"


class Trick(NamedTuple):
    seat: int
    kind: TrickKind
    cards: CardSet
    play_number: int


def kind_of(capture: Move) -> TrickKind:
    if NUMERALS >> capture.card & 1:
        return TrickKind.SUM
    if JACKS >> capture.card & 1 and capture.captured & NUMERALS:
        return TrickKind.SWEEP
    return TrickKind.PAIR
