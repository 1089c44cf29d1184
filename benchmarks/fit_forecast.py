"""Fit the forecast of the two majorities to deals between starlings, and store its weights."""

import json
from collections import Counter
from functools import partial
from math import log

from games.bots import BOTS
from games.bots.forecast import MAJORITIES, WEIGHTS_FILE, majority_chances
from games.engine import Deal
from games.engine.cards import CardSet
from games.engine.rules import PLAYS_IN_A_DEAL, sole_leader

from .duels import on_decks, parser_for, play_deal

Case = tuple[tuple[int, ...], int, int]
"""What each seat held between two rounds, how many were left, and who won; -1 for a tie."""


def starling_deal(players: int, deck: int) -> Deal:
    return play_deal(deck, [BOTS["starling"]] * players)[0]


def cases(deal: Deal, counted: CardSet) -> list[Case]:
    def held_after(plays: int) -> tuple[int, ...]:
        held = [0] * deal.players
        for trick in deal.tricks:
            if trick.play_number <= plays:
                held[trick.seat] += (trick.cards & counted).bit_count()
        return tuple(held)

    winner = sole_leader(held_after(PLAYS_IN_A_DEAL))
    return [
        (held, counted.bit_count() - sum(held), -1 if winner is None else winner)
        for held in map(held_after, range(0, PLAYS_IN_A_DEAL, deal.plays_in_a_round))
    ]


def surprise(seen: Counter[Case], weights: list[float]) -> float:
    """The mean negative log-likelihood of what happened."""
    total = sum(
        times * log(max(majority_chances(held, left, weights)[winner], 1e-9))
        for (held, left, winner), times in seen.items()
    )
    return -total / seen.total()


def fit(seen: Counter[Case], players: int) -> list[float]:
    """Coordinate descent. The last weight, the dealer's head start, stays 0 as the origin."""
    weights = [1.0, 0.64] + [0.0] * players
    for step in (0.32, 0.16, 0.08, 0.04, 0.02):
        before = None
        while weights != before:
            before = weights
            for index in range(len(weights) - 1):
                nearby = (
                    [*weights[:index], round(weights[index] + change, 2), *weights[index + 1 :]]
                    for change in (0, step, -step)
                )
                weights = min(nearby, key=partial(surprise, seen))
    return weights


def main() -> None:
    parser = parser_for(__doc__, decks=4000)
    parser.set_defaults(first_deck=0)
    options = parser.parse_args()
    play = partial(starling_deal, options.players)
    deals = on_decks(play, options.first_deck, options.decks, options.jobs)

    stored = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    for majority, (_, counted) in MAJORITIES.items():
        seen = Counter(case for deal in deals for case in cases(deal, counted))
        weights = stored[majority][str(options.players)] = fit(seen, options.players)
        print(f"most {majority}: {weights}, log loss {surprise(seen, weights):.4f}")
    WEIGHTS_FILE.write_text(json.dumps(stored, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
