import re
from pathlib import Path

import pytest
from django.utils.html import strip_tags

from games.engine import parse_cards
from games.engine.cards import card_set
from games.learning.lesson import position

MANUAL = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
RULINGS = 8


@pytest.fixture
def page(db, client):
    return client.get("/rules/")


def test_each_example_shows_the_rule_that_it_stands_beside(page):
    examples = page.context["examples"]
    assert {name: [move["taken"] for move in moves] for name, moves in examples.items()} == {
        "sum": [["7C"]],
        "long_sum": [["2S", "3D", "5C"]],
        "choice": [["8S"], ["2S", "6D"]],
        "lay": [[]],
        "king": [["KD"]],
        "queen": [["QC"]],
        "sweep": [["3D", "9C"]],
        "disarmed": [["JS"]],
        "idle_jack": [[]],
    }


def test_every_example_is_drawn_with_its_caption(page):
    captions = re.findall(r"<figcaption>\s*(.*?)\s*</figcaption>", page.text)
    assert captions[1:] == [
        *("4 + 7 = 11", "1 + 2 + 3 + 5 = 11", "3 + 8 = 11", "3 + 2 + 6 = 11"),
        *("Stays on the table", "Takes 1 card", "Takes 1 card"),
        *("Takes 2 cards", "Stays on the table", "Takes 1 card"),
    ]


def test_the_endings_show_who_wins_and_when_play_goes_on(page):
    endings = "Another deal 10 8 The Fox wins 11 9 The Chick wins 11 13 Another deal 12 12"
    assert endings in " ".join(strip_tags(page.text.replace("<td>", " ")).split())


def test_the_page_and_the_manual_mark_every_ruling(page):
    assert page.text.count('class="ruling"') == MANUAL.count("\n- ◆ ") == RULINGS
    assert "This sign marks our own rulings" in page.text


def test_the_engine_agrees_with_the_examples_in_the_manual():
    rows = re.findall(r"^\| (\w+[♣♦♥♠]) \| (.+) \| (.+) \|$", MANUAL, re.MULTILINE)
    assert rows
    for played, table, taken in rows:
        groups = taken.replace("nothing", "").split(", or ")
        captures = {move.captured for move in position(played, table).legal_moves()}
        assert captures == {card_set(parse_cards(group)) for group in groups}, played
