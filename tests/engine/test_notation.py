import pytest

from games.engine import NotationError, parse_move
from games.engine.notation import split_moves


@pytest.mark.parametrize("text", ["ASxTD", "asxtd", "ASX10D", "A♠x10♦", "A♠\ufe0f x T♦\ufe0f"])
def test_input_takes_either_case_10_and_suit_symbols(text):
    assert str(parse_move(text)) == "ASxTD"


def test_output_lists_captured_cards_by_rank_then_suit():
    assert str(parse_move("JSxTD+2S+2C+AH")) == "JSxAH+2C+2S+TD"


@pytest.mark.parametrize("text", ["", "1S", "4Sx", "x7C", "4Sx7C+", "4Sx7Cx2D", "4Sx7C+7C", "4S7C"])
def test_anything_else_is_malformed_rather_than_illegal(text):
    with pytest.raises(NotationError):
        parse_move(text)


def test_spaces_inside_a_move_do_not_split_it():
    assert split_moves(" 7H\n4S x 2D + 5H   KD ") == ["7H", "4Sx2D+5H", "KD"]
