"""What the benchmarks of the bots share: seeded deals, played on all cores."""

import os
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from math import sqrt
from random import Random
from statistics import fmean, stdev
from time import process_time
from typing import TypeVar

from tqdm import tqdm

from games.bots import Bot
from games.engine import Deal, Rules
from games.engine.cards import DECK
from games.engine.rules import PLAYER_COUNTS, seat_after

Result = TypeVar("Result")


def play_deal(
    deck: int, bots: Sequence[Bot], rules: Rules | None = None, effort: float = 1.0
) -> tuple[Deal, list[list[float]]]:
    """The deal from the deck of this number, and each seat's CPU seconds for each real choice."""
    rng = Random(deck)
    deal = Deal.start(rng.sample(DECK, len(DECK)), len(bots), len(bots) - 1, rules)
    return _play_out(deal, bots, rng, effort)


def match_winner(number: int, bots: Sequence[Bot], rules: Rules, effort: float) -> int:
    """The winning seat of a whole match, whose decks all follow from this number."""
    decks, dealer, totals = Random(number), len(bots) - 1, (0,) * len(bots)
    while (winner := rules.winner(totals)) is None:
        deal = Deal.start(decks.sample(DECK, len(DECK)), len(bots), dealer, rules, totals)
        totals = _play_out(deal, bots, Random(decks.random()), effort)[0].running_totals()
        dealer = seat_after(dealer, len(bots))
    return winner


def _play_out(
    deal: Deal, bots: Sequence[Bot], rng: Random, effort: float
) -> tuple[Deal, list[list[float]]]:
    seconds: list[list[float]] = [[] for _ in bots]
    while (seat := deal.turn) is not None:
        view, started = deal.view(seat), process_time()
        move = bots[seat].choose(view, Random(rng.random()), effort)
        if len(view.legal_moves()) > 1:
            seconds[seat].append(process_time() - started)
        deal = deal.play(move)
    return deal, seconds


def on_decks(work: Callable[[int], Result], first: int, count: int, jobs: int) -> list[Result]:
    with ProcessPoolExecutor(jobs) as pool:
        results = pool.map(work, range(first, first + count))
        return list(tqdm(results, total=count, unit="deck", leave=False, disable=None))


def with_interval(samples: Sequence[float], digits: int = 2) -> str:
    """The mean of independent samples, with its 95% interval."""
    margin = 1.96 * stdev(samples) / sqrt(len(samples))
    return f"{fmean(samples):+.{digits}f} ± {margin:.{digits}f}"


def parser_for(description: str | None, decks: int) -> ArgumentParser:
    parser = ArgumentParser(description=description)
    parser.add_argument("--players", type=int, choices=PLAYER_COUNTS, default=2)
    parser.add_argument("--decks", type=_at_least(2), default=decks)
    parser.add_argument(
        "--first-deck", type=int, default=1_000_000, help="tune on decks below the default"
    )
    parser.add_argument("--jobs", type=_at_least(1), default=os.cpu_count())
    return parser


def _at_least(least: int) -> Callable[[str], int]:
    def count(text: str) -> int:
        if int(text) < least:
            raise ArgumentTypeError(f"must be at least {least}")
        return int(text)

    return count
