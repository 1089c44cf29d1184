from dataclasses import replace
from random import Random

import pytest

from games.bots import BOTS
from games.bots.endgame import solve
from games.bots.forecast import chances, contenders, replies
from games.bots.goals import lead, own_points, the_match
from games.bots.greed import grab, group_alike
from games.bots.inputs import inputs_of
from games.bots.network import OUTPUT_SCALE, WEIGHTS, network_for
from games.bots.position import NOBODY, Position
from games.bots.search import Search
from games.engine import Deal, parse_move
from games.engine.cards import ALL_CARDS, CLUBS, NAMES, card_set, cards_in
from tests.engine.helpers import position, random_deal

from .helpers import a_point_with_a_price, minimax, opening


def owl(view):
    return BOTS["owl"].choose(view, Random(0))


@pytest.mark.parametrize("must_capture", [False, True])
@pytest.mark.parametrize(("goal", "totals"), [(lead, (0, 0)), (the_match, (9, 8))])
@pytest.mark.parametrize("seed", range(4))
def test_the_last_round_of_two_players_is_played_exactly(seed, goal, totals, must_capture):
    deal = replace(random_deal(seed, 2, must_capture)[40 + seed % 2], totals=totals)
    seat, view = deal.turn, deal.view(deal.turn)
    truth = {
        move: minimax(deal.play(move), seat, lambda end: goal(view, seat, end.points()))
        for move in deal.legal_moves()
    }
    assert solve(view, goal, truth) == pytest.approx(truth)
    assert truth[owl(view)] == max(truth.values())


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_search_scores_the_last_play_as_the_engine_does(players):
    for seed in range(20):
        deal = random_deal(seed, players)[47]
        seat = deal.turn
        truth = {move: deal.play(move).points()[seat] for move in deal.legal_moves()}
        search = Search(deal.view(seat), own_points)
        assert search.closer_look(truth) == pytest.approx(truth)


@pytest.mark.parametrize("players", [3, 4])
def test_even_a_glance_plays_out_the_one_card_that_a_rival_has_left(players):
    def points_after(deal, seat):
        return deal.play(grab(deal.legal_moves()[0].card, deal.table)).points()[seat]

    for seed in range(20):
        deal = random_deal(seed, players)[46]
        truth = {move: points_after(deal.play(move), deal.turn) for move in deal.legal_moves()}
        assert Search(deal.view(deal.turn), own_points).glance(truth) == pytest.approx(truth)


def test_a_point_is_settled_once_nobody_can_catch_up_and_a_tie_gives_it_to_nobody():
    clubs, others = cards_in(CLUBS), cards_in(ALL_CARDS ^ CLUBS)
    assert contenders((0, 0)) == ((0, 1), (0, 1), (0, 1, NOBODY), (0, 1, NOBODY))
    assert contenders((0, card_set(clubs[:6])))[1:3] == ((1,), (0, 1, NOBODY))
    assert contenders((0, card_set(clubs[:7])))[1:3] == ((1,), (1,))
    half = card_set(others[:26])
    assert contenders((half, ALL_CARDS ^ half))[3] == (NOBODY,)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_fresh_deal_is_forecast_to_give_about_four_points(players):
    views = [random_deal(n, players)[1].view(seat) for n in range(15) for seat in range(players)]
    searches = [Search(view, own_points) for view in views]
    # Each seat expects a little more than its share, as some rivals in training were weak.
    assert 3.7 < sum(each.value(each.start) for each in searches) / 15 < 5


def test_the_owl_takes_the_ten_of_diamonds():
    assert str(owl(opening("AS KD 5H 5S", "TD KC 9H"))) == "ASxTD"


def test_the_owl_keeps_a_jack_until_the_table_has_grown():
    assert str(owl(opening("JS KD QD 9S", "KS 8H"))) != "JSx8H"


def test_the_owl_gives_up_a_point_when_taking_it_would_hand_a_rival_the_match():
    early, late = a_point_with_a_price((0, 0, 0)), a_point_with_a_price((0, 10, 9))
    greedy, careful = owl(early.view(2)), owl(late.view(2))
    assert minimax(early.play(greedy), 2, Deal.points) == (2, 1, 1)
    assert minimax(late.play(greedy), 2, Deal.match_winner) == 1
    assert minimax(late.play(careful), 2, Deal.match_winner) is None


def test_the_owl_refuses_a_view_whose_turn_it_is_not():
    with pytest.raises(ValueError, match="whose turn it is"):
        owl(random_deal(0)[0].view(None))


def test_a_rival_who_left_the_ten_of_diamonds_is_seldom_expected_to_play_an_ace():
    def chance_of_an_ace(seen):
        likely = replies(seen, network_for(2).scores(inputs_of(seen)))
        assert sum(likely.values()) == pytest.approx(1)
        return sum(chance for move, chance in likely.items() if NAMES[move.card][0] == "A")

    deal = position("QH", "TD")
    deal = replace(deal, opening_table=deal.table).play(parse_move("QH"))
    start = Position.of(deal.view(1))
    unsuspecting = start._replace(plays=2, turn=1, rivals=(type(start.rivals[0])(),))
    assert chance_of_an_ace(start._replace(plays=2, turn=1)) < chance_of_an_ace(unsuspecting) / 2


@pytest.mark.parametrize("level", [-4000, 4000])
def test_scores_far_past_certainty_give_the_same_chances(level):
    seen = Position.of(random_deal(0, 3)[0].view(0))
    usual = network_for(3).scores(inputs_of(seen))
    far = [score + level * OUTPUT_SCALE for score in usual]
    assert chances(seen.piles, far) == chances(seen.piles, usual)
    assert replies(seen, far) == replies(seen, usual)


def test_the_weights_take_less_than_two_megabytes():
    assert 0 < sum(file.stat().st_size for file in WEIGHTS.iterdir()) < 2_000_000


def test_moves_that_differ_only_in_a_plain_suit_are_searched_once():
    groups = group_alike(opening("4S 4H", "7C 7D 7H").legal_moves())
    assert {str(move): len(group) for move, group in groups.items()} == {"4Hx7C": 2, "4Hx7H": 4}
