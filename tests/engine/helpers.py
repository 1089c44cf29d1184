"""Positions and whole deals, written in the game's notation."""

import json
import random
from dataclasses import replace
from pathlib import Path

from games.engine import Deal, Rules, parse_cards
from games.engine.cards import DECK, card_set, cards_in
from games.engine.rules import HAND_SIZE

VECTORS = Path(__file__).parent.parent / "vectors"
RECORDS = sorted((VECTORS / "matches").glob("*.json"))


def vector(name):
    return json.loads((VECTORS / name).read_text(encoding="utf-8"))


def cards(text):
    return card_set(parse_cards(text))


def position(hand, table, must_capture=False):
    """Seat 0 to play, with this hand and this table."""
    deal = Deal.start(DECK, players=2, dealer=1, rules=Rules(must_capture=must_capture))
    return replace(deal, hands=(cards(hand), deal.hands[1]), table=cards(table))


def moves(hand, table, must_capture=False):
    return sorted(map(str, position(hand, table, must_capture).legal_moves()))


def random_deal(seed, players=2, must_capture=False):
    """Every moment of a deal played at random, from before the first play to after the last."""
    rng = random.Random(seed)
    rules = Rules(must_capture=must_capture)
    moments = [Deal.start(rng.sample(DECK, 52), players, rng.randrange(players), rules)]
    while not moments[-1].is_over:
        moments.append(moments[-1].play(rng.choice(moments[-1].legal_moves())))
    return moments


def redealt_deck(deal, seat, rng):
    """The deck with the cards hidden from this seat shuffled among their places.

    They all move round one ring, so that no hand can get its own cards back by chance.
    """
    ring = list(cards_in(deal.view(seat).unseen))
    rng.shuffle(ring)
    swap = dict(zip(ring, ring[1:] + ring[:1], strict=True))
    return [swap.get(card, card) for card in deal.deck]


def redealt(deal, seat, rng):
    """The same moment, with the cards hidden from this seat lying elsewhere."""
    deck = redealt_deck(deal, seat, rng)
    swap = dict(zip(deal.deck, deck, strict=True))
    hands = tuple(card_set(swap[card] for card in cards_in(hand)) for hand in deal.hands)
    return replace(deal, deck=tuple(deck), hands=hands)


def stock(deal):
    return deal.deck[HAND_SIZE + deal.round * deal.plays_in_a_round :]
