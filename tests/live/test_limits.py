import socket as sockets
from uuid import uuid4

import pytest
from django.utils import timezone

from games.live.heartbeat import DOWN_AFTER
from games.live.messages import MESSAGES_AT_ONCE
from games.live.visits import MAX_SOCKETS
from games.models import Match, Server
from tests.support.matches import player, start_match


@pytest.fixture
def site_env():
    return {"SZPACZKI_RATE_LIMITS": "on"}


@pytest.fixture
def code(site):
    return start_match("Łucja", "Staś", deck="").code


def test_a_frame_over_the_limit_closes_the_socket(person, code, settings):
    socket = person("Łucja").sit(code)
    socket.connection.send(" " * settings.MAX_FRAME_BYTES)
    assert socket.next("error")["code"] == "bad_message"
    socket.connection.send(" " * (settings.MAX_FRAME_BYTES + 1))
    assert socket.closing_code() == 1009


def test_a_flood_is_refused_and_the_table_plays_on(person, code):
    pest, lucja = person("Widz").sit(code), person("Łucja").sit(code)
    pest.until()
    for _ in range(4 * MESSAGES_AT_ONCE):
        pest.send(type="ping")
    assert pest.next("error")["code"] == "rate_limited"
    assert sum(message["type"] == "pong" for message in pest.received) >= MESSAGES_AT_ONCE
    assert lucja.play()["plays"] == 1


def test_a_player_can_hold_only_so_many_sockets(person, code):
    lucja = person("Łucja")
    held = [lucja.sit(code) for _ in range(MAX_SOCKETS)]
    extra = lucja.sit(code)
    assert (extra.next("error")["code"], extra.closing_code()) == ("rate_limited", 4429)
    assert held[0].play()["plays"] == 1


def test_the_sockets_of_a_stopped_server_do_not_count(person, code):
    match, lucja = Match.objects.get(code=code), player("Łucja")
    stopped = Server.objects.create(pk=uuid4(), beat_at=timezone.now() - DOWN_AFTER)
    for _ in range(MAX_SOCKETS):
        stopped.visits.create(match=match, player=lucja)
    assert person(lucja).sit(code).until()["seat"] == 0


@pytest.mark.parametrize(
    "rest",
    [
        b"Content-Length: 20000000\r\n\r\n",
        b"Content-Length: 20000000\r\nExpect: 100-continue\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\n" + (b"10000\r\n" + b"x" * 0x10000 + b"\r\n") * 17,
    ],
    ids=["declared", "announced", "chunked"],
)
def test_a_large_body_is_refused_before_it_has_all_been_sent(site, rest):
    with sockets.create_connection(("127.0.0.1", site.port), timeout=30) as connection:
        connection.sendall(b"POST /accounts/signup/ HTTP/1.1\r\nHost: localhost\r\n" + rest)
        answer = connection.recv(1000)
    assert answer.startswith(b"HTTP/1.1 413")
    assert answer.count(b"That file is too large")
