"""What the network is told of a position. Each input is on or off, and most are off."""

from functools import lru_cache
from itertools import accumulate
from math import comb

from games.engine.cards import (
    ALL_CARDS,
    CLUBS,
    JACKS,
    NUMERALS,
    TEN_OF_DIAMONDS,
    CardSet,
    cards_in,
)
from games.engine.rules import HAND_SIZE, PLAYS_IN_A_DEAL

from .greed import PRIZES
from .hauls import Haul, hauls
from .position import Position, Rival

_SIZES = (
    13 * 45,  # SPREAD: how many of each rank are in the hand, on the table and unseen
    14 * 3,  # MARKED: where each club and the 10♦ is
    13 * 18,  # TAKES: the size of each rank's best capture
    18,  # OWN_TAKE: a capture of this size is in the hand
    18 * 12,  # THREAT: so many unseen cards, in so much doubt, make a capture of this size
    3 * 13 * 3,  # DOUBT: each rival's doubt of each rank
    13,  # LAID: a rival laid this rank in this round, and it is still there
    2 * 3 * 2 * 12,  # LEAD: a step for each club or card of lead over each rival, or behind
    2 * 3 * 12,  # MARGIN: how far each of those two races is from being settled
    14,  # CLUBS_LEFT
    3 * 7 * 4,  # SURPRISES: each rival's, by this round
    PLAYS_IN_A_DEAL + 1,  # PLAYED
    16,  # STEP: the plays of this round
    4 * 2,  # TURN: whose it is, and whether they must capture
    5 * 2,  # LAST: who captured last, and whether this is the last round
    10,  # CROWD: the numerals on the table
    2 * 5 * 4,  # SWEEP: whether a Jack is in the hand, by the numerals and clubs it would take
    4 * 16,  # RISK: the next rival's chance of a capture, and its mean cards, clubs and prizes
    3 * 19,  # BEST_TAKE: by the size of the hand, that of its best capture without a Jack
    3 * 2 * 2 * 8,  # PARTNERS: for a held card, the share of unseen ones that would take it if laid
    3 * 12,  # FEEDS: the share of unseen cards that would be laid, for the hand to take
)  # HAND: its size, its cards that can capture, and its Jacks
(SPREAD, MARKED, TAKES, OWN_TAKE, THREAT, DOUBT, LAID, LEAD, MARGIN, CLUBS_LEFT, SURPRISES,
 PLAYED, STEP, TURN, LAST, CROWD, SWEEP, RISK, BEST_TAKE, PARTNERS, FEEDS, HAND,
) = accumulate(_SIZES, initial=0)  # fmt: skip


def inputs_of(position: Position) -> list[int]:
    rules, plays, turn, hand, unseen, table, piles, last_capturer, rivals = position
    in_a_round, step = HAND_SIZE * len(piles), position.step
    own, hidden, on_offer = _by_rank(hand), _by_rank(unseen), hauls(table)
    numerals, clubs = (table & NUMERALS).bit_count(), (table & NUMERALS & CLUBS).bit_count()
    doubts = rivals[max(turn - 1, 0)].doubts
    return [
        *[
            first + _SPREADS[mine][shown] + others
            for first, mine, shown, others in zip(_RANKS, own, _by_rank(table), hidden, strict=True)
            if mine or shown or others
        ],
        *_marked(hand & _MARKED, table & _MARKED, unseen & _MARKED),
        *_takes(on_offer, own, hidden, doubts),
        *_rivals(rivals, plays // in_a_round, hidden, table),
        *_race(0, *[(pile & CLUBS).bit_count() for pile in piles]),
        *_race(1, *map(int.bit_count, piles)),
        PLAYED + plays,
        STEP + step,
        TURN + turn * 2 + rules.must_capture,
        LAST + last_capturer * 2 + (plays >= PLAYS_IN_A_DEAL - in_a_round),
        CROWD + min(numerals, 9),
        SWEEP + (bool(hand & JACKS) * 5 + min(numerals, 4)) * 4 + min(clubs, 3),
        *_risk(on_offer, hidden, doubts, HAND_SIZE - step // len(piles)),
        *(_prospects(on_offer, hand, unseen) if hand else ()),
    ]


_RANKS = range(SPREAD, MARKED, 45)
_SPREADS = [[(min(own, 2) * 3 + min(shown, 2)) * 5 for shown in range(5)] for own in range(5)]
_MARKED = CLUBS | TEN_OF_DIAMONDS


@lru_cache(maxsize=1 << 11)
def _by_rank(cards: CardSet) -> list[int]:
    return [(cards >> card & 15).bit_count() for card in range(0, 52, 4)]


@lru_cache(maxsize=1 << 10)
def _marked(*places: CardSet) -> list[int]:
    return [
        MARKED + (13 if card & 3 else card >> 2) * 3 + place
        for place, cards in enumerate(places)
        for card in cards_in(cards)
    ]


def _takes(
    on_offer: list[Haul], own: list[int], hidden: list[int], doubts: tuple[int, ...]
) -> list[int]:
    on = []
    for _gain, _prizes, _clubs, _cards, size, rank in on_offer:
        if own[rank] or hidden[rank]:
            on.append(TAKES + rank * 18 + size)
        if own[rank]:
            on.append(OWN_TAKE + size)
        if hidden[rank]:
            on.append(THREAT + size * 12 + (min(hidden[rank], 3) - 1) * 4 + doubts[rank])
    return on


def _rivals(rivals: tuple[Rival, ...], round_: int, hidden: list[int], table: CardSet) -> list[int]:
    on, all_laid = [], 0
    for seat, (doubts, laid, surprises) in enumerate(rivals):
        all_laid |= laid
        on.append(SURPRISES + (seat * 7 + round_) * 4 + min(surprises, 3))
        for rank, doubt in enumerate(doubts):
            if doubt and hidden[rank]:
                on.append(DOUBT + (seat * 13 + rank) * 3 + doubt - 1)
    return [*on, *{LAID + (card >> 2) for card in cards_in(all_laid & table)}]


@lru_cache(maxsize=1 << 10)
def _race(race: int, own: int, *others: int) -> list[int]:
    """Race 0 is for the clubs, and 1 for the cards."""
    left, most = (CLUBS, ALL_CARDS)[race].bit_count() - own - sum(others), max(others)
    margin = max(min(left + 1 - abs(own - most), 11), 0)
    on = [MARGIN + (race * 3 + (own >= most) + (own > most)) * 12 + margin]
    for seat, theirs in enumerate(others):
        first = LEAD + ((race * 3 + seat) * 2 + (own > theirs)) * 12
        on += range(first, first + min(abs(own - theirs), 12))
    return on if race else [*on, CLUBS_LEFT + left]


def _risk(on_offer: list[Haul], hidden: list[int], doubts: tuple[int, ...], held: int) -> list[int]:
    """Counts the hands whose best capture is each haul. Hands with a doubted rank are left out."""
    left = sum(hidden) - sum([hidden[haul.rank] for haul in on_offer if doubts[haul.rank]])
    every = comb(left, held)
    all_prizes = all_clubs = all_cards = 0
    for _gain, prizes, clubs, cards, _size, rank in on_offer:
        if not doubts[rank]:
            hands = comb(left, held) - comb(left - hidden[rank], held)
            left -= hidden[rank]
            all_prizes += hands * prizes
            all_clubs += hands * clubs
            all_cards += hands * cards
    sums = 15 * (every - comb(left, held)), 4 * all_cards, 8 * all_clubs, 15 * all_prizes
    return [RISK + i * 16 + min(total // (every or 1), 15) for i, total in enumerate(sums)]


def _prospects(on_offer: list[Haul], hand: CardSet, unseen: CardSet) -> list[int]:
    on, takers, best, feeds = [], 0, 0, 0
    others, held, hidden = hand & ~JACKS, min(hand.bit_count(), 3) - 1, unseen.bit_count() or 1
    for haul in on_offer:
        takers |= 15 << 4 * haul.rank
        if not best and others & takers:
            best = haul.size + 1
    for card in cards_in(others):
        bit, first = 1 << card, card & ~3
        # A laid numeral is taken by the ranks that lie its value below today's takers, or below 11.
        partners = (takers & NUMERALS | JACKS) >> first + 4 if bit & NUMERALS else 15 << first
        mark = 2 if bit & PRIZES else bit & CLUBS > 0
        kind = (mark * 2 + (takers & bit > 0)) * 2 + (partners & hand & ~bit > 0)
        share = (16 * (partners & unseen).bit_count() + hidden - 1) // hidden
        on.append(PARTNERS + kind * 8 + min(share, 7))
        feeds |= partners
    able, jacks = (others & takers).bit_count(), (hand & JACKS).bit_count()
    return [
        *on,
        BEST_TAKE + held * 19 + best,
        FEEDS + held * 12 + min(16 * (feeds & unseen & ~takers).bit_count() // hidden, 11),
        HAND + (held * 4 + min(able, 3)) * 3 + min(jacks, 2),
    ]
