import pytest

from games.engine import IllegalMove, parse_move

from .helpers import moves, position


def test_by_default_any_card_may_be_played():
    assert moves("4S 9H", "7C") == ["4Sx7C", "9H"]


def test_under_the_house_rule_a_player_who_can_capture_must():
    assert moves("4S 9H", "7C", must_capture=True) == ["4Sx7C"]
    with pytest.raises(IllegalMove, match="must capture"):
        position("4S 9H", "7C", must_capture=True).play(parse_move("9H"))


def test_a_player_who_cannot_capture_lays_any_card():
    assert moves("4S 9H", "8C", must_capture=True) == ["4S", "9H"]
