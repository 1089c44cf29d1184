import os
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from games.bots import BOTS
from tests.engine.helpers import random_deal, redealt

A_DEAL = """
import sys
from benchmarks.duels import play_deal
from games.bots import BOTS
import games.review
print(*play_deal(1, list(BOTS.values()), effort=0.05)[0].moves, "django" in sys.modules)
"""


def test_the_bots_are_listed_weakest_first():
    assert list(BOTS) == ["chick", "sparrow", "starling", "owl"]


@pytest.mark.parametrize("must_capture", [False, True])
@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("name", BOTS)
def test_a_move_is_legal_and_redealing_the_hidden_cards_never_changes_it(
    name, players, must_capture
):
    for deal in random_deal(players, players, must_capture)[:-1]:
        other = redealt(deal, deal.turn, Random(1))
        move = BOTS[name].choose(deal.view(deal.turn), Random(7), effort=0.03)
        assert move in deal.legal_moves()
        assert BOTS[name].choose(other.view(other.turn), Random(7), effort=0.03) == move


def test_a_seed_repeats_a_deal_in_any_process_and_needs_no_django():
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", A_DEAL],
            cwd=Path(__file__).parents[2],
            env={**os.environ, "PYTHONHASHSEED": seed},
            text=True,
        )
        for seed in "12"
    )
    assert first == second
    assert first.split()[48:] == ["False"]
