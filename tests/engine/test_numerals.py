import pytest

from games.engine import IllegalMove, parse_move

from .helpers import cards, moves, position


def test_a_numeral_takes_any_group_that_makes_eleven_with_it():
    assert moves("4S", "7C 2D 5H KS") == ["4Sx2D+5H", "4Sx7C"]


def test_the_played_card_and_its_capture_go_on_the_players_pile():
    deal = position("4S", "7C 2D 5H").play(parse_move("4Sx2D+5H"))
    assert (deal.piles, deal.table) == ((cards("4S 2D 5H"), 0), cards("7C"))


def test_a_numeral_with_no_eleven_stays_on_the_table():
    assert position("7S", "7H").play(parse_move("7S")).table == cards("7H 7S")


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("4Sx6D", "add up to 10, not 11"),
        ("4Sx7C+7D", "add up to 18, not 11"),
        ("4Sx7C+KS", "no part of a sum"),
        ("4Sx7H", "Only cards on the table"),
        ("5Sx6D", "not in the hand"),
        ("4S", "cannot stay on the table"),
    ],
)
def test_a_wrong_sum_says_why(move, cause):
    with pytest.raises(IllegalMove, match=cause):
        position("4S", "6D 7C 7D KS").play(parse_move(move))
