import pytest

from games.engine import IllegalMove

from .helpers import random_deal


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_leftovers_go_as_a_trick_to_whoever_captured_last(seed):
    *_, before, deal = random_deal(seed, players=3)
    *_, capture, leftovers = deal.tricks
    last = deal.moves[-1]
    assert (leftovers.kind, leftovers.seat) == ("leftovers", capture.seat)
    left = before.table ^ last.captured if last.captured else before.table | last.cards
    assert leftovers.cards == left
    assert deal.table == 0


def test_nothing_is_played_after_the_last_play():
    deal = random_deal(1)[-1]
    assert (deal.turn, deal.legal_moves()) == (None, [])
    with pytest.raises(IllegalMove, match="over"):
        deal.play(deal.moves[-1])
