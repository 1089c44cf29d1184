"""Review the bots' own deals: their mean loss, the luck's balance, the agreement of two seeds."""

from argparse import Namespace
from functools import partial
from statistics import fmean
from time import process_time
from typing import Any, NamedTuple

from games.bots import BOTS
from games.review import decisions, judge, summarise

from .duels import on_decks, parser_for, play_deal, with_interval


class Trial(NamedTuple):
    review: dict[str, Any]
    seconds: float

    def marked(self, mark: str) -> set[int]:
        return {each["play"] for each in self.review["decisions"] if each["mark"] == mark}


def trials(options: Namespace, bot: str, deck: int) -> list[Trial]:
    """One review for each seed, of the bot's seat in a deal against sparrows."""
    seat = deck % options.players
    bots = [BOTS[bot if other == seat else "sparrow"] for other in range(options.players)]
    deal, _ = play_deal(deck, bots)
    results = []
    for seed in range(2 if options.twice else 1):
        started = process_time()
        verdicts = [judge(view, move, seed) for view, move in decisions(deal, seat)]
        results.append(Trial(summarise(deal, seat, verdicts), process_time() - started))
    return results


def report(bot: str, firsts: list[Trial]) -> None:
    losses = [fmean([each["loss"] for each in trial.review["decisions"]]) for trial in firsts]
    print(
        f"{bot}: loss a decision {with_interval(losses, 3)}; a deal:",
        f"mistakes {fmean([len(trial.marked('mistake')) for trial in firsts]):.2f},",
        f"finds {fmean([len(trial.marked('best')) for trial in firsts]):.2f},",
        f"play {with_interval([trial.review['play'] for trial in firsts])},",
        f"luck {with_interval([trial.review['luck'] for trial in firsts])}",
    )


def main() -> None:
    parser = parser_for(__doc__, decks=30)
    parser.add_argument("--bots", nargs="+", choices=BOTS, default=list(BOTS))
    parser.add_argument("--twice", action="store_true", help="review again with another seed")
    options = parser.parse_args()

    deals = []
    for bot in options.bots:
        work = partial(trials, options, bot)
        deals += on_decks(work, options.first_deck, options.decks, options.jobs)
        report(bot, [deal[0] for deal in deals[-options.decks :]])
    seconds = [trial.seconds for deal in deals for trial in deal]
    print(f"A review takes {fmean(seconds):.1f} s of CPU, and {max(seconds):.1f} s at worst")
    if options.twice:
        pairs = [(a.marked("mistake"), b.marked("mistake")) for a, b in deals]
        both, either = sum(len(a & b) for a, b in pairs), sum(len(a | b) for a, b in pairs)
        print(f"Of {either} mistakes that either seed names, both name {both}")


if __name__ == "__main__":
    main()
