"""The engine against figures made by an independent implementation of the rules."""

import pytest

from games.engine import Deal, Rules, parse_cards, parse_move

from .helpers import RECORDS, moves, vector


@pytest.mark.parametrize("case", vector("captures.json"), ids=lambda case: case["name"])
def test_legal_moves(case):
    assert moves(case["hand"], case["table"], case["must_capture"]) == sorted(case["legal"])


def perft(deal, depth):
    legal = deal.legal_moves()
    return len(legal) if depth == 1 else sum(perft(deal.play(move), depth - 1) for move in legal)


@pytest.mark.parametrize("case", vector("perft.json"))
def test_perft(case):
    rules = Rules(must_capture=case["must_capture"])
    deal = Deal.start(parse_cards(case["deck"]), case["players"], case["dealer"], rules)
    assert {depth: perft(deal, int(depth)) for depth in case["paths"]} == case["paths"]


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_whole_matches(path):
    record = vector(path)
    rules, totals, winners = Rules(**record["rules"]), None, []
    for entry in record["deals"]:
        deck = parse_cards(entry["deck"])
        deal = Deal.start(deck, len(record["players"]), entry["dealer"], rules, totals)
        for text in entry["moves"].split():
            deal = deal.play(parse_move(text))
        assert list(deal.points()) == entry["points"]
        totals = deal.running_totals()
        winners.append(deal.match_winner())
    assert list(totals) == record["totals"]
    assert winners == [None] * (len(winners) - 1) + [record["winner"]]
