"""Who will win each of the deal's four points, judged from the piles between two rounds."""

import json
from collections.abc import Sequence
from functools import lru_cache
from math import exp, sqrt
from pathlib import Path

from games.engine.cards import ALL_CARDS, CLUBS
from games.engine.rules import sole_leader

from .tally import Fields, Tally, counts

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
MAJORITIES = {"cards": (Fields.CARDS, ALL_CARDS), "clubs": (Fields.CLUBS, CLUBS)}

_WEIGHTS = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))


def majority_chances(held: Sequence[int], left: int, weights: Sequence[float]) -> list[float]:
    """Each seat's chance of the most, then the chance of a tie. Seats count from the leader.

    The weights are how sharply a lead tells, how wide a tie is, and each seat's head start.
    """
    second, first = sorted(held)[-2:]
    if not left or first > second + left:
        return [float(seat == sole_leader(held)) for seat in (*range(len(held)), None)]
    sharpness, tie_width, *head_starts = weights
    slope = sharpness / sqrt(left)
    strengths = [exp(slope * (a + b)) for a, b in zip(held, head_starts, strict=True)]
    total, handicap = sum(strengths), exp(slope * abs(tie_width))
    chances = [mine / (mine + handicap * (total - mine)) for mine in strengths]
    return [*chances, 1 - sum(chances)]


@lru_cache(maxsize=1 << 13)
def forecast(majority: str, tally: Tally, players: int) -> Sequence[float]:
    """The fitted chances of "cards" or "clubs". Mask the tally first, for the cache's sake."""
    field, cards = MAJORITIES[majority]
    held = counts(tally, field, players)
    return majority_chances(held, cards.bit_count() - sum(held), _WEIGHTS[majority][str(players)])
