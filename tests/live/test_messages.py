"""The socket's contract: what is sent, what is refused, and with which code."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.lobby import services as lobby
from games.models import Match, Play
from tests.support.matches import play_on, player, start_match

DECK = "4S 9H KD QS  AC 3C 6C 8C  2D 5H 7C KH"


@pytest.fixture
def match(local):
    return start_match("Łucja", "Staś", deck=DECK)


@pytest.fixture
def table(match, local):
    """Łucja, whose turn it is, Staś, and a spectator."""
    sockets = [local.sit(name, match.code) for name in ("Łucja", "Staś", "Widz")]
    for socket in sockets:
        socket.until(lambda state: all(seat["presence"] == "here" for seat in state["seats"]))
    return sockets


def test_each_visitor_is_sent_their_own_view(table):
    lucja, stas, spectator = (socket.state for socket in table)
    common = {"status": "playing", "deal": 1, "dealer": 1, "turn": 0, "plays": 0, "winner": None}
    for state in (lucja, stas, spectator):
        assert common.items() <= state.items()
        assert (state["table"], state["totals"]) == (["2D", "5H", "7C", "KH"], [0, 0])
    assert (lucja["seat"], lucja["hand"]) == (0, ["4S", "9H", "QS", "KD"])
    assert sorted(lucja["legal"]) == ["4Sx2D+5H", "4Sx7C", "9Hx2D", "KDxKH", "QS"]
    assert (stas["seat"], stas["hand"], stas["legal"]) == (1, ["AC", "3C", "6C", "8C"], [])
    assert (spectator["seat"], spectator["hand"], spectator["legal"]) == (None, [], [])


def test_everyone_sees_a_play_and_who_made_it(table):
    table[0].play("4♠x5h+2d")
    for socket in table:
        state = socket.until(plays=1)
        assert state["recent"] == [{"number": 1, "seat": 0, "move": "4Sx2D+5H", "by": "player"}]
        assert (state["table"], state["turn"]) == (["7C", "KH"], 1)


def test_the_waiting_room_fills_live(local):
    room = lobby.create_match(player("Łucja"), seats=2)
    socket = local.sit("Łucja", room.code)
    waiting = socket.until(status="waiting", deal=0, plays=0, dealer=None, turn=None, hand=[])
    lobby.join(room.pk, player("Staś"))
    assert socket.until(status="playing")["version"] > waiting["version"]


def test_refusals_come_in_the_contracts_order_to_the_sender_alone(table, match):
    lucja, stas, spectator = table
    now = match.version
    assert spectator.refusal(type="play", version=0, move="4Z") == "bad_message"
    assert spectator.refusal(type="play", version=0, move="AS") == "not_seated"
    assert spectator.refusal(type="ready", deal=1) == "not_seated"
    for version in (now - 1, now + 1, 10**30):
        assert stas.refusal(type="play", version=version, move="AS") == "stale"
        assert stas.receive()["version"] == now
    assert stas.refusal(type="play", version=now, move="AS") == "not_your_turn"
    assert lucja.refusal(type="play", version=now, move="4Sx2D") == "illegal_move"
    assert lucja.received[-1]["message"] == "These add up to 6, not 11."
    for socket in table:
        socket.send(type="ping")
        assert socket.next("pong") == {"type": "pong", "version": now}


def test_a_refusal_is_in_the_players_language(match, local):
    socket = local.sit("Łucja", match.code, **{"Accept-Language": "pl"})
    socket.refusal(type="play", version=match.version, move="4Sx2D")
    assert socket.received[-1]["message"] == "Razem to 6, a nie 11."


def test_a_move_sent_twice_is_played_once(table, match):
    for _ in range(2):
        table[0].send(type="play", version=match.version, move="QS")
    assert table[0].next("error")["code"] == "stale"
    assert Play.objects.count() == 1


def test_the_score_sheet_waits_for_every_person_and_ready_counts_once(local):
    match = start_match("Łucja", "Staś", bots=["sparrow"], deck="")
    play_on(match, 48)
    lucja, stas = (local.sit(name, match.code) for name in ("Łucja", "Staś"))
    sheet = lucja.until(status="deal_over", plays=48, turn=None)
    assert sheet["totals"] == [line["points"] for line in sheet["sheet"]]
    assert lucja.refusal(type="play", version=match.version, move="AS") == "not_your_turn"

    for deal in (0, 2, 1, 1):
        lucja.send(type="ready", deal=deal)
    lucja.send(type="ping")
    assert lucja.next("pong")["version"] == match.version + 1
    stas.send(type="ready", deal=1)

    assert lucja.until(deal=2)["dealer"] == 0


def test_a_hint_gives_a_legal_move_with_a_reason_and_marks_the_match(local):
    match = start_match("Łucja", bots=["chick"], deck=DECK, hints_allowed=True)
    socket = local.sit("Łucja", match.code)
    socket.send(type="hint", version=match.version)
    hint = socket.next("hint")
    assert hint["move"] in socket.state["legal"]
    assert hint["reason"].endswith((".", "!"))
    socket.play(hint["move"])
    assert Match.objects.get().hinted


def test_a_match_without_hints_gives_none(table, match):
    assert table[0].refusal(type="hint", version=match.version) == "not_allowed"


scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8)
values = st.recursive(
    scalars, lambda v: st.lists(v) | st.dictionaries(st.text(max_size=4), v), max_leaves=6
)
mangled = st.text("4S7C2D5Hx+ 10♠\0\ud800", max_size=12).filter(lambda text: "4" not in text[:2])


def test_no_nonsense_crashes_the_socket_or_changes_the_match(table, match):
    frames = st.one_of(
        st.binary(max_size=40),
        st.text(max_size=40),
        st.sampled_from(["[" * 4000, "9" * 4000, '{"type":"ready","deal":true}', "null"]),
        st.one_of(
            values,
            st.fixed_dictionaries({"type": values}),
            st.fixed_dictionaries({"type": st.just("play"), "version": values, "move": values}),
            st.builds(dict, type=st.just("play"), version=st.just(match.version), move=mangled),
        ).map(json.dumps),
    )

    @settings(
        derandomize=True,
        deadline=None,
        max_examples=300,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(frames)
    def throw(frame):
        table[0].connection.send(frame)
        assert table[0].next("error")["code"] in ("bad_message", "stale", "illegal_move")

    throw()
    assert Match.objects.get().version == match.version
