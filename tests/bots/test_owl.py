from collections import Counter
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from games.bots import BOTS
from games.bots.endgame import solve
from games.bots.goals import Appraisal, lead, own_points, place_of, the_match
from games.bots.greed import group_alike
from games.bots.guesses import guesses
from games.bots.search import Search
from games.engine import Deal, parse_move
from games.engine.cards import NAMES, card_set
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
    assert solve(Search(view, goal), truth) == pytest.approx(truth)
    assert truth[owl(view)] == max(truth.values())


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_search_scores_the_last_play_as_the_engine_does(players):
    for seed in range(20):
        deal = random_deal(seed, players)[47]
        seat = deal.turn
        truth = {move: deal.play(move).points()[seat] for move in deal.legal_moves()}
        search = Search(deal.view(seat), own_points)
        assert search.values(truth, [[[]] * players]) == pytest.approx(truth)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_fresh_deal_is_forecast_to_give_nearly_all_of_its_four_points(players):
    view = random_deal(0, players)[0].view(0)
    shares = [Appraisal(view, seat, own_points)[0] for seat in range(players)]
    assert 3.5 < sum(shares) < 4
    assert max(shares) - min(shares) < 0.3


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


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_guess_deals_each_rival_a_whole_hand_of_unseen_cards(players):
    for deal in random_deal(1, players)[:-1]:
        view = deal.view(deal.turn)
        for guess in islice(guesses(view, Random(0)), 3):
            for seat, size in enumerate(view.hand_sizes):
                assert len(guess[place_of(view, seat)]) == (0 if seat == view.seat else size)
            dealt = [card for hand in guess for card in hand]
            assert (card_set(dealt) & view.unseen).bit_count() == len(dealt)


def ranks_guessed_after_a_queen_is_laid(must_capture):
    deal = position("QH", "TD", must_capture)
    deal = replace(deal, opening_table=deal.table).play(parse_move("QH"))
    view = replace(deal.view(1), hand_sizes=(3, 4))
    sample = islice(guesses(view, Random(0)), 500)
    return Counter(NAMES[card][0] for guess in sample for card in guess[0])


def test_a_rival_who_left_the_ten_of_diamonds_is_seldom_guessed_to_hold_an_ace():
    ranks = ranks_guessed_after_a_queen_is_laid(must_capture=False)
    assert 0 < ranks["A"] < ranks["9"] / 3


def test_a_rival_who_had_to_capture_and_did_not_is_never_guessed_to_hold_an_ace():
    assert ranks_guessed_after_a_queen_is_laid(must_capture=True)["A"] == 0


def test_moves_that_differ_only_in_a_plain_suit_are_searched_once():
    groups = group_alike(opening("4S 4H", "7C 7D 7H").legal_moves())
    assert {str(move): len(group) for move, group in groups.items()} == {"4Hx7C": 2, "4Hx7H": 4}
