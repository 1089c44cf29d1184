import re

import pytest

from games.table.access import gate
from tests.support.matches import finished_match, player
from tests.support.outsiders import our_matches
from tests.support.pages import said

from .helpers import line_up, new_match

pytestmark = pytest.mark.django_db


def test_one_click_starts_a_match_to_eleven_against_a_bot(client_of):
    match = new_match(client_of("Łucja"), bots="sparrow")
    assert (match.status, match.target, match.turn_seconds) == ("playing", 11, None)
    assert line_up(match) == {0: "Łucja", 1: "Sparrow"}


def test_the_maker_takes_seat_0_and_the_bots_the_last_seats(client_of):
    match = new_match(client_of("Łucja"), seats=4, bots=["owl", "", "chick"])
    assert (match.status, line_up(match)) == ("waiting", {0: "Łucja", 2: "Owl", 3: "Chick"})


def test_the_house_rules_are_stored_with_the_match(client_of):
    match = new_match(client_of("Łucja"), target=5, must_capture="on", turn_seconds=30)
    assert (match.target, match.must_capture, match.turn_seconds) == (5, True, 30)


@pytest.mark.parametrize("word", ["off", "0", "false", ""])
def test_an_option_can_be_turned_off_in_words(client_of, word):
    match = new_match(client_of("Łucja"), must_capture=word, listed=word)
    assert (match.must_capture, match.listed) == (False, False)


@pytest.mark.parametrize(
    ("fields", "allowed"),
    [
        ({"bots": "owl"}, True),
        ({}, False),
        ({"hints": "on"}, True),
        ({"bots": "owl", "hints": "off"}, False),
    ],
)
def test_hints_are_the_default_against_bots_alone(client_of, fields, allowed):
    assert new_match(client_of("Łucja"), **fields).hints_allowed is allowed


@pytest.mark.parametrize(
    "fields",
    [
        {"seats": ""},
        {"seats": 5},
        {"bots": ["owl", "owl"]},
        {"bots": "eagle"},
        {"target": 0},
        {"target": 52},
        {"turn_seconds": 0},
        {"turn_seconds": 3601},
    ],
)
def test_a_wrong_form_comes_back_with_its_error(client_of, fields):
    response = client_of("Łucja").post("/matches/new/", {"seats": 2} | fields)
    assert response.status_code == 200
    assert "errorlist" in response.text or 'role="alert"' in response.text
    assert not our_matches().exists()


@pytest.mark.slow
def test_a_player_can_keep_only_so_many_matches_open(client_of, settings):
    lucja = client_of("Łucja")
    for _ in range(gate.MAX_OPEN_MATCHES):
        new_match(lucja)
    assert "too many unfinished" in lucja.post("/matches/new/", {"seats": 2}).text
    settings.RATE_LIMITS = False
    assert new_match(lucja).status == "waiting"


def test_an_adult_who_sits_out_fills_the_first_seat_too(client_of):
    stas, ola = (player(name, parent=player("Mama")) for name in ("Staś", "Ola"))
    seats = {"seat-0": f"child:#{stas.pk}", "seat-1": f"child:#{ola.pk}"}
    assert new_match(client_of("Mama"), watch_only="on", **seats).people == [stas, ola]
    assert new_match(client_of("Mama"), **seats).people == [player("Mama"), ola]


def test_twins_have_names_of_their_own_in_the_history_and_the_replay(client_of):
    match, ala = finished_match("Ala", bots=["owl", "owl"]), client_of("Ala")
    for path in ("/history/", f"/matches/{match.code}/replay/"):
        assert {"Owl 1", "Owl 2"} <= set(re.findall(r"Owl \d", said(ala.get(path))))
