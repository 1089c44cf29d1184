"""Adds hard puzzles to those that ship, from seeded deals between bots. None is ever changed.

It also lists those that today's owl doubts.
"""

import argparse
import hashlib
import json
from collections.abc import Iterator
from random import Random

from games.bots import BOTS
from games.bots.endgame import all_is_known
from games.bots.goals import best_of, lead
from games.bots.greed import group_alike
from games.bots.search import Search
from games.engine import Deal, Move
from games.engine.cards import DECK
from games.engine.notation import format_cards
from games.engine.seat_view import SeatView
from games.puzzles.shipped import DOUBTFUL_FILE, FILE, Puzzle, shipped
from games.puzzles.soundness import (
    CLEARLY_WORSE,
    is_clear,
    is_doubtful,
    obvious_moves,
    solutions_of,
)
from games.puzzles.themes import level_of, theme_of
from games.review.explain import contrast
from games.review.lines import lines

FIRST_DECK = 500_000
LEAST_CHOICES = 4
"""Of these, moves that are alike counted once, only one may be right."""


def positions(seed: int) -> Iterator[Deal]:
    rng = Random(seed)
    deal = Deal.start(rng.sample(DECK, len(DECK)), players=2, dealer=rng.randrange(2))
    while not deal.is_over:
        yield deal
        deal = deal.play(BOTS["starling"].choose(deal.view(deal.turn), rng))


def can_be_told_apart(view: SeatView, right: Move, wrong: Move) -> bool:
    if all_is_known(view) or contrast(view, right, wrong):
        return True
    better, worse = lines(view, right, wrong)
    return better.points > worse.points


def puzzle_at(deal: Deal) -> Puzzle | None:
    view = deal.view(deal.turn)
    if len(groups := group_alike(view.legal_moves())) < LEAST_CHOICES:
        return None
    # A glance spares most positions the search.
    if not all_is_known(view):
        likely = best_of(Search(view, lead).glance(groups), CLEARLY_WORSE)
        if likely[1:] or likely[0] in obvious_moves(view):
            return None
    solutions = solutions_of(view)
    is_hard = len(group_alike(solutions)) == 1 and 3 * len(solutions) <= len(view.legal_moves())
    if not is_hard or set(solutions) & set(obvious_moves(view)) or not is_clear(view, solutions):
        return None
    wrong = (move for move in view.legal_moves() if move not in solutions)
    if not all(can_be_told_apart(view, min(solutions, key=str), move) for move in wrong):
        return None
    deck, moves = format_cards(deal.deck), " ".join(map(str, deal.moves))
    name = hashlib.sha256(f"{deal.dealer} {deck} {moves}".encode()).hexdigest()[:8]
    theme, level = theme_of(view, solutions), level_of(view, solutions)
    answers = sorted(map(str, solutions))
    return Puzzle(name, theme, deal.players, deal.dealer, deck, moves, answers, level)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=2000)
    seeds = range(FIRST_DECK, FIRST_DECK + parser.parse_args().deals)
    # One from a deal, as the next would often be nearly the same.
    found = (next(filter(None, map(puzzle_at, positions(seed))), None) for seed in seeds)
    new = [puzzle for puzzle in found if puzzle and puzzle.id not in shipped()]
    with FILE.open("a", encoding="utf-8") as file:
        file.writelines(json.dumps(puzzle._asdict()) + "\n" for puzzle in new)
    ids = [puzzle.id for puzzle in shipped().values() if is_doubtful(puzzle)]
    DOUBTFUL_FILE.write_text("".join(f"{each}\n" for each in ids), encoding="utf-8")
    print(f"{len(new)} puzzles written, and {len(ids)} listed as doubtful")


if __name__ == "__main__":
    main()
