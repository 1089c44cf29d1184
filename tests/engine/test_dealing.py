import pytest

from games.engine import Deal
from games.engine.cards import DECK, card_set

from .helpers import cards, random_deal


def test_cards_leave_the_deck_in_fours_from_the_leader_to_the_dealer_then_the_table():
    deal = Deal.start(DECK, players=3, dealer=1)
    assert deal.hands == (cards("2C 2D 2H 2S"), cards("3C 3D 3H 3S"), cards("AC AD AH AS"))
    assert deal.table == cards("4C 4D 4H 4S")


@pytest.mark.parametrize(("dealer", "leader"), [(0, 1), (2, 3), (3, 0)])
def test_the_seat_after_the_dealer_leads(dealer, leader):
    assert Deal.start(DECK, players=4, dealer=dealer).turn == leader


def test_the_opening_table_stands_as_it_falls_jacks_included():
    assert Deal.start(DECK[::-1], players=2, dealer=0).table == cards("JC JD JH JS")


def test_empty_hands_get_four_more_cards_and_the_table_gets_none():
    before, after = random_deal(seed=1)[7:9]
    assert after.hands[after.turn] == card_set(after.deck[12:16])
    assert after.hands[after.dealer] == card_set(after.deck[16:20])
    assert after.table & ~before.table in (0, 1 << after.moves[-1].card)


@pytest.mark.parametrize(("players", "rounds"), [(2, 6), (3, 4), (4, 3)])
def test_the_number_of_rounds_follows_the_number_of_players(players, rounds):
    assert {moment.round for moment in random_deal(1, players)} == set(range(1, rounds + 1))


@pytest.mark.parametrize(
    ("deck", "players", "dealer", "cause"),
    [
        (DECK[1:], 2, 0, "52 cards, not 51"),
        ((1, *DECK[1:]), 2, 0, "AD appears twice"),
        (DECK, 5, 0, "2, 3 or 4 players"),
        (DECK, 2, 2, "no seat 2"),
    ],
)
def test_a_deal_that_cannot_be_dealt_says_why(deck, players, dealer, cause):
    with pytest.raises(ValueError, match=cause):
        Deal.start(deck, players, dealer)
