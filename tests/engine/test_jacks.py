import pytest

from games.engine import IllegalMove, parse_move

from .helpers import moves, position


def test_a_jack_sweeps_all_but_kings_and_queens():
    deal = position("JS", "TD 2C QH KD")
    (move,) = deal.legal_moves()
    assert (str(move), deal.play(move).tricks[-1].kind) == ("JSx2C+TD", "sweep")


def test_a_jack_on_the_table_disarms_a_jack():
    deal = position("JS", "JC TD 2C")
    (move,) = deal.legal_moves()
    assert (str(move), deal.play(move).tricks[-1].kind) == ("JSxJC", "pair")


@pytest.mark.parametrize("table", ["", "KH QD"])
def test_a_jack_with_nothing_to_take_stays(table):
    assert moves("JS", table) == ["JS"]


@pytest.mark.parametrize(
    ("table", "cause"), [("TD 2C", "every card except"), ("TD JC", "takes one Jack")]
)
def test_a_jack_cannot_pick_and_choose(table, cause):
    with pytest.raises(IllegalMove, match=cause):
        position("JS", table).play(parse_move("JSxTD"))
