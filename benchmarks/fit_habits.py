"""Fit the habits that the owl expects of a good player to the Monte Carlo rival, and store them."""

import json
from math import exp, log
from operator import mul
from statistics import fmean

from games.bots.habits import CHOICES_IN_A_ROUND, HABITS_FILE, Habits, Weights
from games.bots.outlook import Outlook
from games.bots.reading import Choice, choices

from .duels import on_decks, parser_for, play_deal
from .monte_carlo import MonteCarlo

Case = list[tuple[float, ...]]
"""The features of each card in a hand. The first card was played."""

SIZE = len(Weights._fields)
RIDGE = 0.05
"""Holds the weights of rare features near zero."""
_UNITS = [Weights(*(float(row == column) for column in range(SIZE))) for row in range(SIZE)]


def features(choice: Choice) -> Case:
    """A score is linear in the weights, so a lone weight of 1 reads off its feature."""
    habits = Habits(Outlook(choice.tally, choice.pool), _UNITS)
    hand = [choice.move.card, *choice.others]
    return list(
        zip(*(habits.scores(unit, choice.table, hand) for unit in range(SIZE)), strict=True)
    )


def cases_of(deck: int) -> list[tuple[int, Case]]:
    deal, _ = play_deal(deck, [MonteCarlo()] * 2)
    # The last round is solved, so habits have no part in it.
    return [(each.step, features(each)) for each in list(choices(deal))[:-CHOICES_IN_A_ROUND]]


def chances(case: Case, weights: list[float]) -> list[float]:
    odds = [exp(sum(map(mul, card, weights))) for card in case]
    return [each / sum(odds) for each in odds]


def fit(cases: list[Case]) -> list[float]:
    """A conditional logit, by Newton's method."""
    weights = [0.0] * SIZE
    for _ in range(9):
        slope = [-RIDGE * weight for weight in weights]
        spreads: list[list[float]] = [[] for _ in weights]
        for case in cases:
            shares = chances(case, weights)
            for index, values in enumerate(zip(*case, strict=True)):
                mean = sum(map(mul, shares, values))
                slope[index] += values[0] - mean
                spreads[index] += [(x - mean) * p**0.5 for x, p in zip(values, shares, strict=True)]
        curve = [[sum(map(mul, a, b)) + RIDGE * (a is b) for b in spreads] for a in spreads]
        weights = [a + b for a, b in zip(weights, _solved(curve, slope), strict=True)]
    return [round(weight, 2) for weight in weights]


def _solved(matrix: list[list[float]], right: list[float]) -> list[float]:
    """Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting."""
    rows = [[*row, value] for row, value in zip(matrix, right, strict=True)]
    for index in range(len(rows)):
        pivot = [value / rows[index][index] for value in rows[index]]
        rows = [[a - row[index] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[index] = pivot
    return [row[-1] for row in rows]


def main() -> None:
    parser = parser_for(__doc__, decks=1000)
    parser.set_defaults(first_deck=0)
    options = parser.parse_args()
    if options.players != 2:
        parser.error("habits are fitted for two players only")
    deals = on_decks(cases_of, options.first_deck, options.decks, options.jobs)

    stored = []
    for step in range(CHOICES_IN_A_ROUND):
        cases = [case for deal in deals for at, case in deal if at == step]
        weights = fit(cases)
        stored.append(Weights(*weights)._asdict())
        loss = -fmean(log(chances(case, weights)[0]) for case in cases)
        print(f"play {step + 1} of a round: log loss {loss:.3f}")
    HABITS_FILE.write_text(json.dumps(stored, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
