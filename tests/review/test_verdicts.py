from random import Random

import pytest

from games.engine import IllegalMove, parse_move
from games.review import judge
from tests.bots.helpers import a_point_with_a_price, last_round, minimax, opening
from tests.engine.helpers import random_deal, redealt


def verdict(hand, table, played, seed=0):
    return judge(opening(hand, table), parse_move(played), seed)


@pytest.mark.parametrize("seed", range(2))
def test_passing_up_the_ten_of_diamonds_is_a_mistake_with_any_seed(seed):
    found = verdict("AS 5H 5S 5D", "TD KS", "5H", seed)
    assert (found.mark, str(found.best), found.reason.key) == ("mistake", "ASxTD", "missed_prize")
    assert found.merit == ("takes_prize", {"card": "TD"})
    assert 0.15 < found.loss < 1


def test_an_obvious_move_is_no_find():
    found = verdict("AS 5H 5S 5D", "TD KS", "ASxTD")
    assert (found.mark, found.loss, found.reason) == (None, 0, None)


def test_a_small_difference_is_no_mistake():
    found = [verdict("KD QH QS QD", "9H", move) for move in ("KD", "QH")]
    assert [each.mark for each in found] == [None, None]
    assert 0 < max(each.loss for each in found) < 0.15


def test_every_legal_move_gets_its_expected_points_best_first_and_alike_moves_the_same():
    view = opening("4S 4H 4D 4C", "7C 7D 7H")
    expected = judge(view, parse_move("4Sx7D"), 0).expected
    assert set(expected) == set(view.legal_moves())
    assert list(expected.values()) == sorted(expected.values(), reverse=True)
    assert expected[parse_move("4Sx7D")] == expected[parse_move("4Hx7H")]


def test_holding_a_capture_back_to_win_the_leftovers_is_a_find():
    deal = last_round("QH", "4S KD", "7H QS 8C 9C", clubs=6, count=21)
    found = judge(deal.view(1), parse_move("KD"), 0)
    assert (found.mark, found.reason.key) == ("best", "keeps_capture")
    for move, points in found.expected.items():
        assert points == minimax(deal.play(move), 1, lambda end: end.points()[1])


@pytest.mark.parametrize(("totals", "mark"), [((0, 0, 0), "mistake"), ((0, 10, 9), None)])
def test_a_point_given_up_to_save_the_match_is_no_mistake(totals, mark):
    found = judge(a_point_with_a_price(totals).view(2), parse_move("4Sx7D"), 0)
    assert (found.loss, found.mark) == (1, mark)


def test_redealing_the_hidden_cards_never_changes_a_verdict():
    *_, end = moments = random_deal(2)
    deal, move = moments[12], end.moves[12]
    other = redealt(deal, deal.turn, Random(0))
    assert judge(deal.view(deal.turn), move, 0) == judge(other.view(other.turn), move, 0)


def test_an_illegal_move_is_refused():
    with pytest.raises(IllegalMove, match="not in the hand"):
        verdict("AS 5H", "TD", "KD")
