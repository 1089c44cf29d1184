import gzip
import re
from xml.etree import ElementTree

import pytest

from scripts.deck.draw import SPRITE, draw

CARDS = {rank + suit for rank in "A23456789TJQK" for suit in "CDHS"}


@pytest.fixture(scope="module")
def sprite():
    return SPRITE.read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def symbols(sprite):
    root = ElementTree.fromstring(sprite)
    return {symbol.get("id"): symbol for symbol in root.iterfind(".//{*}symbol")}


def uses(symbol, part):
    """How often a card's usual face, leaving out the large one, shows a part."""
    return len(symbol.findall(f"{{*}}g/{{*}}use[@href='#{part}']"))


def test_the_committed_sprite_is_what_the_script_draws(sprite):
    assert sprite == draw(), "Run python scripts/deck/draw.py"


def test_the_sprite_has_52_faces_a_back_and_the_suit_signs(symbols):
    assert set(symbols) == CARDS | {"back", "C", "D", "H", "S"}


def test_a_numeral_has_as_many_pips_as_its_value_and_one_sign_in_the_corner(symbols):
    for value, rank in enumerate("A23456789T", start=1):
        for suit in "CDHS":
            assert uses(symbols[rank + suit], suit) == value + 1


def test_only_the_two_point_cards_carry_a_star(symbols):
    assert {card for card in CARDS if uses(symbols[card], "star")} == {"TD", "2C"}


def test_every_part_that_is_used_is_drawn(sprite):
    assert set(re.findall(r'href="#(.+?)"', sprite)) <= set(re.findall(r' id="(.+?)"', sprite))


def test_the_sprite_weighs_at_most_14_kb_compressed(sprite):
    assert len(gzip.compress(sprite.encode())) <= 14_000
