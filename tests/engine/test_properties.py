import random
from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import IllegalMove, Move, parse_cards, parse_move
from games.engine.captures import captures
from games.engine.cards import DECK, NAMES, card_set, cards_in
from games.engine.notation import format_cards

from .helpers import random_deal, redealt, stock

quick = settings(derandomize=True, deadline=None, max_examples=60, database=None)
deals = st.builds(random_deal, st.integers(0, 10**6), st.integers(2, 4), st.booleans())
any_card = st.sampled_from(DECK)


@quick
@given(deals)
def test_all_52_cards_are_always_accounted_for(moments):
    for deal in moments:
        placed = [
            card for zone in (*deal.hands, *deal.piles, deal.table) for card in cards_in(zone)
        ]
        assert sorted([*placed, *stock(deal)]) == list(DECK)


@quick
@given(deals)
def test_a_deal_is_48_plays_and_gives_two_to_four_points(moments):
    assert len(moments[-1].moves) == 48
    assert 2 <= sum(moments[-1].points()) <= 4


def takes(card, group, table):
    """The table of captures in the rules, word for word, on the cards' names."""
    rank, ranks = NAMES[card][0], [NAMES[other][0] for other in group]
    if rank in "KQ" or (rank == "J" and any(NAMES[other][0] == "J" for other in table)):
        return ranks == [rank]
    if rank == "J":
        return set(group) == {other for other in table if NAMES[other][0] not in "KQ"}
    values = [" A23456789T".find(each) for each in [rank, *ranks]]
    return -1 not in values and sum(values) == 11


@settings(quick, max_examples=200)
@given(st.lists(any_card | st.sampled_from(DECK[:16]), min_size=1, max_size=11, unique=True))
def test_captures_equal_a_brute_force_search(drawn):
    card, *table = drawn
    groups = (group for size in range(len(table)) for group in combinations(table, size + 1))
    expected = [card_set(group) for group in groups if takes(card, group, table)]
    assert sorted(captures(card, card_set(table))) == sorted(expected)


@quick
@given(deals, st.integers(0, 47), st.randoms(use_true_random=False))
def test_play_accepts_exactly_the_legal_moves(moments, index, rng):
    deal = moments[index]
    for card in cards_in(deal.hands[deal.turn]):
        for captured in (0, deal.table, deal.table & rng.getrandbits(52)):
            try:
                accepted = bool(deal.play(Move(card, captured)))
            except IllegalMove:
                accepted = False
            assert accepted == (Move(card, captured) in deal.legal_moves())


@quick
@given(any_card, st.lists(any_card, unique=True))
def test_notation_round_trips(card, others):
    move = Move(card, card_set(others))
    assert parse_move(str(move)) == move
    assert parse_cards(format_cards(others)) == tuple(others)


@quick
@given(deals, st.sampled_from([None, 0, 1]))
def test_redealing_the_hidden_cards_never_changes_a_seats_view(moments, seat):
    rng = random.Random(0)
    assert redealt(moments[0], seat, rng).deck != moments[0].deck
    for deal in moments:
        assert redealt(deal, seat, rng).view(seat) == deal.view(seat)
