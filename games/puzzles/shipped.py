"""The puzzles that come with the site. ``scripts/puzzles.py`` makes them."""

import json
from functools import cache, reduce
from pathlib import Path
from typing import NamedTuple

from games.engine import Deal, parse_cards, parse_move

FILE = Path(__file__).with_name("shipped.jsonl")
DOUBTFUL_FILE = FILE.with_name("doubtful.txt")


class Puzzle(NamedTuple):
    """As it is exported. The id is a hash of the position, and so never changes its meaning."""

    id: str
    theme: str
    players: int
    dealer: int
    deck: str
    moves: str
    solutions: list[str]
    level: int

    def deal(self) -> Deal:
        start = Deal.start(parse_cards(self.deck), self.players, self.dealer)
        return reduce(Deal.play, map(parse_move, self.moves.split()), start)


@cache
def shipped() -> dict[str, Puzzle]:
    lines = FILE.read_text(encoding="utf-8").splitlines()
    return {puzzle.id: puzzle for puzzle in (Puzzle(**json.loads(line)) for line in lines)}


@cache
def doubtful() -> frozenset[str]:
    """The ids of those in which today's owl finds a wrong move about as good. None is offered."""
    return frozenset(DOUBTFUL_FILE.read_text(encoding="utf-8").split())
