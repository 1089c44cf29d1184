import pytest

from games.engine.cards import CLUBS, DECK, TEN_OF_DIAMONDS, card_set
from games.engine.scoring import score_piles

from .helpers import cards, random_deal


def points(*piles):
    return [score.points for score in score_piles([cards(pile) for pile in piles])]


def test_the_ten_of_diamonds_and_the_two_of_clubs_give_a_point_each():
    assert points("TD 3C", "2C 3H") == [1, 1]


def test_most_clubs_and_most_cards_give_a_point_each():
    assert points("3C", "3H 4H") == [1, 1]


def test_aces_and_jacks_score_nothing_and_a_tie_gives_the_point_to_nobody():
    assert points("AH JH 3C", "3H 4H 4C") == [0, 0]


def test_only_a_tie_for_first_place_counts():
    plain = [card for card in DECK if not (CLUBS | TEN_OF_DIAMONDS) >> card & 1]
    scores = score_piles([card_set(plain[:14]), card_set(plain[14:26]), card_set(plain[26:])])
    assert [(score.cards, score.points) for score in scores] == [(14, 1), (12, 0), (12, 0)]


def test_there_are_no_points_before_the_deal_is_over():
    with pytest.raises(ValueError, match="not over"):
        random_deal(1)[47].points()
