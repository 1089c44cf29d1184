from random import Random
from statistics import fmean

import pytest

from benchmarks.duels import play_deal
from games.bots import BOTS
from games.bots.greed import greed
from games.engine import parse_move

from .helpers import opening


def choices(name, hand, table):
    return {str(BOTS[name].choose(opening(hand, table), Random(seed))) for seed in range(30)}


@pytest.mark.parametrize(
    ("move", "score"),
    [("4Sx7H", 2), ("4Cx7H", 4), ("ASxTD", 10), ("9Cx2C", 14), ("KH", -1), ("2C", -11), ("JC", -8)],
)
def test_the_sparrow_scores_a_move_by_the_yardstick(move, score):
    assert greed(parse_move(move)) == score


def test_the_sparrow_takes_the_most_worth_and_breaks_ties_at_random():
    assert choices("sparrow", "4S KD", "2D 5H 7C KS") == {"4Sx7C"}
    assert choices("sparrow", "4S 5H 6C JD", "KS") == {"4S", "5H"}


def test_the_chick_takes_a_pair_and_overlooks_a_richer_sum():
    assert choices("chick", "4S KD", "2C 5C KS") == {"KDxKS"}


def test_the_chick_does_not_throw_away_a_jack_or_a_prize():
    assert choices("chick", "JS TD 2C 5H", "KS") == {"5H"}


def test_the_starling_keeps_a_jack_for_a_table_worth_sweeping():
    assert choices("starling", "JS KD", "9H") == {"KD"}
    assert choices("starling", "JS KD", "9C 8C TD") == {"JSx8C+9C+TD"}


def test_the_starling_does_not_lay_a_card_that_opens_a_rich_eleven():
    # With the 2♥ down, any ace or five would take the 4♣.
    assert choices("starling", "2H 9H", "4C 4D KS") == {"9H"}


@pytest.mark.parametrize(
    ("name", "decks", "low", "high"),
    [("chick", 100, -1.5, -0.3), ("starling", 150, 0.1, 0.8), ("owl", 25, 0.5, 2)],
)
@pytest.mark.slow
def test_a_bot_keeps_its_distance_from_the_sparrow(name, decks, low, high):
    leads = []
    for deck in range(decks):
        for seat, names in enumerate([(name, "sparrow"), ("sparrow", name)]):
            points = play_deal(deck, [BOTS[each] for each in names], effort=0.05)[0].points()
            leads.append(points[seat] - points[1 - seat])
    assert low < fmean(leads) < high
