from dataclasses import replace

import pytest

from games.engine import Rules

from .helpers import random_deal


@pytest.mark.parametrize(
    ("totals", "winner"),
    [((10, 9), None), ((11, 9), 0), ((11, 12), 1), ((12, 12, 3), None), ((11, 11, 13), 2)],
)
def test_the_sole_highest_total_wins_once_it_reaches_the_target(totals, winner):
    assert Rules().winner(totals) == winner


def test_a_short_match_ends_sooner():
    assert Rules(target=5).winner((5, 2)) == 0


def test_the_match_is_decided_only_after_a_whole_deal():
    *_, before, after = (replace(moment, totals=(20, 0)) for moment in random_deal(1))
    assert (before.match_winner(), after.match_winner()) == (None, 0)


@pytest.mark.parametrize("target", [0, 52])
def test_the_target_is_from_1_to_51(target):
    with pytest.raises(ValueError, match="1 to 51"):
        Rules(target=target)
