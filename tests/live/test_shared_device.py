import pytest

from games.engine.cards import names_in
from games.lobby import services as lobby
from games.table.load import read_table
from tests.support.matches import play_on, player, stack_deck


@pytest.fixture
def make(local):
    def shared(seats, **options):
        match = lobby.create_match(player("Mama"), seats, companions=["Staś"], **options)
        for name in ["Jan"][: seats - 2]:
            lobby.join(match.pk, player(name))
        stack_deck(match, "", dealer=seats - 1)
        return match

    return shared


def test_a_login_is_sent_the_one_hand_that_plays_now_or_next(local, make):
    match = make(3)
    mama = local.sit("Mama", match.code)
    assert mama.until(seat=0, own_seats=[0, 1])["legal"]
    assert mama.play()["seat"] == 1
    state = mama.play()
    assert (state["turn"], state["seat"], state["legal"]) == (2, 0, [])
    assert state["hand"] == names_in(read_table(match.code).deal.hands[0])
    assert "open_hands" not in state


def test_one_ready_counts_for_each_of_its_seats(local, make):
    play_on(match := make(2), 48)
    (mama := local.sit("Mama", match.code)).send(type="ready", deal=1)
    assert mama.until(deal=2)["status"] == "playing"


def test_open_hands_are_for_the_device_and_for_no_spectator(local, make):
    match = make(2, open_hands=True)
    assert set(local.sit("Mama", match.code).until()["open_hands"]) == {"0", "1"}
    assert "open_hands" not in local.sit("Widz", match.code).until()


def test_a_hint_a_pause_and_a_resignation_are_for_the_seat_in_turn(local, make):
    mama = local.sit("Mama", make(3, hints_allowed=True).code)
    state = mama.play()
    mama.send(type="hint", version=state["version"])
    assert mama.next("hint")["move"] in state["legal"]
    mama.send(type="pause")
    mama.until(paused_by=1)
    mama.send(type="resign")
    assert mama.until(own_seats=[0])["seats"][1]["resigned"]
