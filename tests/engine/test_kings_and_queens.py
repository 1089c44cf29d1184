import pytest

from games.engine import IllegalMove, parse_move

from .helpers import moves, position


def test_a_king_takes_one_king_of_the_players_choice():
    assert moves("KS", "KH KD QC 5D") == ["KSxKD", "KSxKH"]


def test_a_queen_with_no_queen_to_take_stays():
    assert moves("QS", "KH JD 5D") == ["QS"]


@pytest.mark.parametrize(
    ("move", "cause"), [("KSxKD+KH", "one King"), ("KSxQC", "one King"), ("QSxKD", "one Queen")]
)
def test_they_take_nothing_else(move, cause):
    with pytest.raises(IllegalMove, match=cause):
        position("KS QS", "KH KD QC").play(parse_move(move))
