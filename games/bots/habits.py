"""How a good player picks a card in a two-player deal: a score for each, fitted to many choices."""

import json
from collections.abc import Sequence
from math import exp
from pathlib import Path
from typing import NamedTuple, TypeAlias

from games.engine.cards import JACKS, Card, CardSet

from .greed import grab
from .outlook import JACK, Outlook

HABITS_FILE = Path(__file__).with_name("habits.json")
SLIP = 0.02
"""The chance of a card picked at random, so that no play rules a hand out."""


class Weights(NamedTuple):
    # What the play does at once. Laying a number card is the origin.
    jack_takes: float
    jack_gain: float
    jack_takes_jack: float
    pair: float
    pair_gain: float
    eleven: float
    eleven_gain: float
    eleven_own_worth: float
    jack_laid: float
    face_laid: float
    laid_worth: float
    # What it leaves to the other player, and what the card might have taken later.
    left_mean: float
    left_chance: float
    left_sweep: float
    prospects: float
    # What it leaves to each other card of the hand.
    own_sweep: float
    jack_spared: float
    own_gain: float
    own_bait: float
    same_rank: float


_WEIGHTS = [Weights(**each) for each in json.loads(HABITS_FILE.read_text(encoding="utf-8"))]
CHOICES_IN_A_ROUND = 6
"""The last two plays of a round have one card to pick from."""

_Play: TypeAlias = tuple[float, float, float, list[float]]
"""A card's own score, what a Jack in hand adds, what a bait adds, and the gains that it leaves."""


class Habits:
    """``step`` is the number of plays made in the round, and each has weights of its own."""

    def __init__(self, outlook: Outlook, weights: Sequence[Weights] = _WEIGHTS) -> None:
        self._outlook, self._weights = outlook, weights
        self._plays: dict[tuple[int, CardSet], dict[Card, _Play]] = {}

    def scores(self, step: int, table: CardSet, hand: Sequence[Card]) -> list[float]:
        weights, worths = self._weights[step], self._outlook.worths
        own_gain, before = weights.own_gain, self._outlook[table].gains
        plays = self._plays.setdefault((step, table), {})
        scores = []
        for card in hand:
            if card not in plays:
                plays[card] = self._play(weights, table, card)
            score, with_jack, bait, gains = plays[card]
            for other in hand:
                if other == card:
                    continue
                rank = other >> 2
                if rank == JACK:
                    score += with_jack
                    continue
                if gains[rank] > 0:
                    score += own_gain * (gains[rank] + worths[other])
                    if gains[rank] > before[rank]:
                        score += bait
                if rank == card >> 2:
                    score += weights.same_rank
            scores.append(score)
        return scores

    def chance(self, step: int, table: CardSet, card: Card, others: Sequence[Card]) -> float:
        """That the card is played, from a hand that also holds the others."""
        scores = self.scores(step, table, (card, *others))
        highest = max(scores)
        odds = [exp(score - highest) for score in scores]
        return (1 - SLIP) * odds[0] / sum(odds) + SLIP / len(odds)

    def _play(self, weights: Weights, table: CardSet, card: Card) -> _Play:
        outlook, rank = self._outlook, card >> 2
        gain, worth = outlook[table].gains[rank], outlook.worths[card]
        left = outlook[grab(card, table)[1] if gain > 0 else table | 1 << card]
        with_jack, bait = weights.own_sweep * left.sweep, 0.0
        if gain < 0:
            score = weights.laid_worth * worth
            if rank < JACK:
                bait = weights.own_bait
            else:
                score += weights.jack_laid if rank == JACK else weights.face_laid
        elif rank < JACK:
            score = weights.eleven + weights.eleven_gain * gain + weights.eleven_own_worth * worth
            with_jack += weights.jack_spared
        elif rank == JACK:
            score = weights.jack_takes + weights.jack_gain * gain
            score += weights.jack_takes_jack if table & JACKS else 0
        else:
            score = weights.pair + weights.pair_gain * (gain + worth)
        if rank != JACK and left.gains[rank] < 0:
            mate = JACK - 1 - rank if rank < JACK else rank
            score += weights.prospects * (outlook.shares[mate] * worth + outlook.own_worths[mate])
        score += weights.left_mean * left.mean + weights.left_chance * left.chance
        score += weights.left_sweep * left.sweep * outlook.shares[JACK]
        return score, with_jack, bait, left.gains
