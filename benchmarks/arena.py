"""Play one bot against another on the same decks from every seat, and print its lead."""

from argparse import Namespace
from functools import partial
from statistics import fmean

from games.bots import BOTS, Bot
from games.bots.goals import lead
from games.bots.greed import grab
from games.bots.owl import Owl
from games.bots.search import Search
from games.engine import Rules
from games.engine.cards import Card, CardSet

from .duels import match_winner, on_decks, parser_for, play_deal, with_interval


class FlatSearch(Search):
    """Flat Monte Carlo, for comparison: after the first move, the seat plays greedily too."""

    def own_options(self, table: CardSet, played: CardSet) -> list[Card]:
        return [max(super().own_options(table, played), key=lambda card: grab(card, table)[0])]


ENTRANTS = {**BOTS, "flat-owl": Owl(FlatSearch)}


def line_up(options: Namespace, seat: int) -> list[Bot]:
    names = (options.bot if each == seat else options.rival for each in range(options.players))
    return [ENTRANTS[name] for name in names]


def share_won(options: Namespace, number: int) -> float:
    """The bot's wins, in per cent, when it plays the match of this number from every seat."""
    rules = Rules(must_capture=options.must_capture)
    return 100 * fmean(
        match_winner(number, line_up(options, seat), rules, options.effort) == seat
        for seat in range(options.players)
    )


def duel(options: Namespace, deck: int) -> tuple[float, list[float], list[float]]:
    """The bot's mean lead over its turns in every seat, its thinking times, and its rivals'."""
    leads: list[float] = []
    own: list[float] = []
    others: list[float] = []
    for seat in range(options.players):
        rules = Rules(must_capture=options.must_capture)
        deal, seconds = play_deal(deck, line_up(options, seat), rules, options.effort)
        leads.append(lead(deal.view(seat), seat, deal.points()))
        own += seconds.pop(seat)
        others += [each for rival in seconds for each in rival]
    return fmean(leads), own, others


def report_matches(options: Namespace) -> None:
    shares = on_decks(partial(share_won, options), options.first_deck, options.decks, options.jobs)
    print(
        f"{options.bot} beats {options.rival} in {with_interval(shares, 1).lstrip('+')}% "
        f"({options.players} players, {options.decks * options.players} matches, 95% interval)"
    )


def report_deals(options: Namespace) -> None:
    results = on_decks(partial(duel, options), options.first_deck, options.decks, options.jobs)
    leads, *times = zip(*results, strict=True)
    print(
        f"{options.bot} leads {options.rival} by {with_interval(leads)} points a deal "
        f"({options.players} players, {options.decks * options.players} deals, 95% interval)"
    )
    for name, by_deck in zip((options.bot, options.rival), times, strict=True):
        ms = [1000 * seconds for deck in by_deck for seconds in deck]
        print(
            f"{name} thinks for {fmean(ms):.1f} ms of CPU a choice, and {max(ms):.0f} ms at worst"
        )


def main() -> None:
    parser = parser_for(__doc__, decks=500)
    parser.add_argument("bot", choices=ENTRANTS)
    parser.add_argument("rival", choices=ENTRANTS, nargs="?", default="sparrow")
    parser.add_argument("--must-capture", action="store_true")
    parser.add_argument("--effort", type=float, default=1.0)
    parser.add_argument("--matches", action="store_true", help="a match to 11 for each deck")
    options = parser.parse_args()
    (report_matches if options.matches else report_deals)(options)


if __name__ == "__main__":
    main()
