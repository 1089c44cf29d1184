from itertools import islice
from random import Random

import pytest

from benchmarks.duels import play_deal
from benchmarks.fit_habits import SIZE, chances, features, fit
from benchmarks.monte_carlo import MonteCarlo
from games.bots import BOTS
from games.bots.goals import lead, own_points
from games.bots.guesses import guesses
from games.bots.habits import Habits
from games.bots.leftovers import Leftovers
from games.bots.outlook import Outlook
from games.bots.reading import choices, rival_habits
from games.bots.search import Search
from games.engine.captures import captures
from games.engine.cards import ALL_CARDS, DECK, cards_in
from games.review import decisions
from tests.engine.helpers import cards, random_deal, redealt


def expected_to_be_greedy(rival, deck):
    """What seat 0 makes of the rival, early in the fifth round."""
    deal, _ = play_deal(deck, [BOTS["sparrow"], rival], effort=0.02)
    view = next(view for view, _ in decisions(deal, 0) if view.round == 5)
    return rival_habits(view) is None


def test_a_sparrow_is_found_out_and_a_good_player_is_not_taken_for_one():
    assert sum(expected_to_be_greedy(BOTS["sparrow"], deck) for deck in range(10)) >= 9
    assert sum(expected_to_be_greedy(MonteCarlo(), deck) for deck in range(10)) <= 1


@pytest.mark.parametrize(
    ("players", "must_capture", "good"), [(2, False, True), (2, True, False), (3, False, False)]
)
def test_a_stranger_is_taken_for_a_good_player_only_where_habits_were_fitted(
    players, must_capture, good
):
    view = random_deal(0, players, must_capture)[0].view(0)
    assert (rival_habits(view) is not None) == good


def test_a_choice_names_the_rest_of_the_hand_once_the_round_is_over():
    moments = random_deal(2)
    before = [deal for deal in moments[:-1] if len(deal.moves) % 8 < 6]
    for deal, choice in zip(before, choices(moments[-1]), strict=True):
        assert sorted([choice.move.card, *choice.others]) == cards_in(deal.hands[deal.turn])
        assert (choice.table, choice.pool) == (deal.table, deal.view(None).unseen)


def test_an_offer_is_the_best_capture_that_the_engine_allows():
    outlook = Outlook(0, ALL_CARDS)
    for deal in random_deal(3) + random_deal(4):
        for card in DECK[::4]:
            best = max(map(outlook.worth, captures(card, deal.table)), default=0)
            assert max(outlook[deal.table].gains[card >> 2], 0) == pytest.approx(best)


def test_a_good_player_keeps_a_jack_unless_the_table_is_worth_it():
    habits, jack = Habits(Outlook(0, ALL_CARDS)), cards_in(cards("JS"))[0]
    others = cards_in(cards("KD QD 9S"))
    assert habits.chance(0, cards("8H"), jack, others) < 0.2
    assert habits.chance(0, cards("8H TD 5C 7C"), jack, others) > 0.8


def test_a_prize_left_on_the_table_favours_the_leader():
    leftovers = Leftovers(Outlook(0, ALL_CARDS), last_round_is_next=False, scale=1)
    assert leftovers[cards("TD")] > leftovers[cards("TH")] + 0.1


@pytest.mark.parametrize("seed", range(3))
def test_leftovers_keep_a_value_within_the_points_of_a_deal(seed):
    for deal in random_deal(seed)[24:40]:
        view = deal.view(deal.turn)
        sample = list(islice(guesses(view, Random(0)), 5))
        for goal, least in ((own_points, 0), (lead, -4)):
            values = Search(view, goal).values(view.legal_moves(), sample).values()
            assert all(least - 1e-9 <= value <= 4 + 1e-9 for value in values)


def test_the_fit_learns_that_a_sparrow_takes_what_it_can():
    deals = [play_deal(deck, [BOTS["sparrow"]] * 2)[0] for deck in range(3)]
    cases = [features(choice) for deal in deals for choice in choices(deal)]
    fitted, blank = (
        sum(chances(case, weights)[0] for case in cases) for weights in (fit(cases), [0] * SIZE)
    )
    assert fitted > 1.5 * blank


@pytest.mark.parametrize("must_capture", [False, True])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_monte_carlo_rival_plays_legally_and_sees_no_hidden_card(players, must_capture):
    for deal in random_deal(players, players, must_capture)[:-1]:
        other = redealt(deal, deal.turn, Random(1))
        move = MonteCarlo().choose(deal.view(deal.turn), Random(7), effort=0.003)
        assert move in deal.legal_moves()
        assert MonteCarlo().choose(other.view(other.turn), Random(7), effort=0.003) == move
