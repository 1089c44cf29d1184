"""Makes the shipped puzzles from seeded deals between bots. It takes some minutes."""

import argparse
import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from random import Random

from games.bots import BOTS
from games.bots.endgame import all_is_known
from games.bots.greed import group_alike
from games.engine import Deal
from games.engine.cards import DECK
from games.engine.notation import format_cards
from games.engine.seat_view import SeatView
from games.puzzles.shipped import FILE, Puzzle
from games.puzzles.soundness import CLEARLY_WORSE, obvious_moves, solutions_of
from games.puzzles.themes import level_of, theme_of
from games.puzzles.trials import Trial, greedy
from games.review import judge

WANTED = Counter(
    endgame=240, last_trick=70, keep_the_jack=70, guard_the_prize=24, set_a_trap=50, think_ahead=80
)
GLANCE = 12


def positions(seed: int) -> Iterator[Deal]:
    rng = Random(seed)
    deal = Deal.start(rng.sample(DECK, len(DECK)), players=2, dealer=rng.randrange(2))
    while not deal.is_over:
        yield deal
        deal = deal.play(BOTS["starling"].choose(deal.view(deal.turn), rng))


def is_promising(view: SeatView, lacking: Counter[str]) -> bool:
    """A quick look, which spares most positions the full test."""
    moves = list(group_alike(view.legal_moves()))
    if all_is_known(view):
        return len(moves) > 1 and bool(lacking["endgame"] or lacking["last_trick"])
    if len(moves) < 2:
        return False
    leads = Trial(view, greedy(view)).leads(moves, GLANCE, seed=0)
    best = max(moves, key=lambda move: sum(leads[move]))
    plain = max(sum(leads[move]) for move in obvious_moves(view) if move in leads)
    stands_out = sum(leads[best]) - plain > CLEARLY_WORSE * GLANCE
    return stands_out and bool(lacking[theme_of(view, [best])])


def puzzle_at(deal: Deal, lacking: Counter[str]) -> Puzzle | None:
    view = deal.view(deal.turn)
    if not (is_promising(view, lacking) and (solutions := solutions_of(view))):
        return None
    if not lacking[theme := theme_of(view, solutions)]:
        return None
    # The review searches in another way, and must not call the answer into doubt.
    if not all_is_known(view) and judge(view, obvious_moves(view)[0], 0).best not in solutions:
        return None
    deck, moves = format_cards(deal.deck), " ".join(map(str, deal.moves))
    name = hashlib.sha256(f"{deal.dealer} {deck} {moves}".encode()).hexdigest()[:8]
    answers, level = sorted(map(str, solutions)), level_of(view, solutions)
    return Puzzle(name, theme, deal.players, deal.dealer, deck, moves, answers, level)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, help="stop after this many, with fewer puzzles")
    lacking, lines = WANTED.copy(), []
    for seed in islice(count(), parser.parse_args().deals):
        if not lacking.total():
            break
        rounds = set()
        for deal in positions(seed):
            # One from a round, as the next would be nearly the same.
            if deal.round not in rounds and (puzzle := puzzle_at(deal, lacking)):
                rounds.add(deal.round)
                lacking[puzzle.theme] -= 1
                lines.append(json.dumps(puzzle._asdict()) + "\n")
        if seed % 200 == 0:
            print(f"deal {seed}: still lacking {dict(+lacking)}", flush=True)
    FILE.write_text("".join(lines), encoding="utf-8")
    print(f"{len(lines)} puzzles written")


if __name__ == "__main__":
    main()
