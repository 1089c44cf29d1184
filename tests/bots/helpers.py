"""Positions for the bots, written in the game's notation."""

from dataclasses import replace

from games.engine import Deal, Move, Rules
from games.engine.cards import ALL_CARDS, CLUBS, DECK, card_set, cards_in
from games.engine.tricks import Trick, TrickKind
from tests.engine.helpers import cards, position, random_deal


def opening(hand, table, must_capture=False):
    """What seat 0 sees before the first play."""
    return position(hand, table, must_capture).view(0)


def last_round(hand, rival, table, clubs, count, totals=(0, 0)):
    """Seat 0 holds the hand, and a pile of this many clubs and cards. Seat 1 took last."""
    hands, table = (cards(hand), cards(rival)), cards(table)
    taken = ALL_CARDS & ~(sum(hands) | table)
    pile = card_set(cards_in(taken & CLUBS)[:clubs] + cards_in(taken & ~CLUBS)[: count - clubs])
    return replace(
        Deal.start(DECK, players=2, dealer=1, rules=Rules(), totals=totals),
        hands=hands,
        table=table,
        piles=(pile, taken ^ pile),
        moves=(Move(0),) * (48 - sum(hands).bit_count()),
        tricks=(Trick(1, TrickKind.SUM, taken ^ pile, 1),),
    )


def a_point_with_a_price(totals):
    """Seat 2 to play: 4Sx7D ends the deal 3-0-0, and 4Sx2D+5S ends it 2-1-1."""
    return replace(random_deal(53, players=3)[46], totals=totals)


def minimax(deal, seat, payoff):
    """The payoff that the seat can make sure of, by trying every line through the engine."""
    if deal.is_over:
        return payoff(deal)
    pick = max if deal.turn == seat else min
    return pick(minimax(deal.play(move), seat, payoff) for move in deal.legal_moves())
