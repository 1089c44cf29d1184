import pytest

from games.models import Visit
from tests.support.in_process import Closed
from tests.support.matches import player, start_match
from tests.support.site import wait_until


def reactions_before_a_pong(socket):
    socket.send(type="ping")
    socket.next("pong")
    return [message["reaction"] for message in socket.received if message["type"] == "reaction"]


def test_everyone_at_the_table_gets_it_and_no_state_changes(local):
    match = start_match("Ola", "Jan")
    sockets = [local.sit(name, match.code) for name in ("Ola", "Jan", "Obcy")]
    version = sockets[0].until(lambda state: state["seats"][1]["presence"] == "here")["version"]
    sockets[1].send(type="react", reaction="heart")
    for socket in sockets:
        assert socket.next("reaction") == {"type": "reaction", "seat": 1, "reaction": "heart"}
    sockets[0].send(type="ping")
    assert sockets[0].receive() == {"type": "pong", "version": version}
    assert sockets[0].refusal(type="react", reaction="tomato") == "bad_message"
    assert sockets[2].refusal(type="react", reaction="heart") == "not_seated"


def test_it_waits_for_a_player_who_is_away_and_comes_once(local):
    match = start_match("Ola", "Jan", days_per_move=1)
    ola, hidden = local.sit("Ola", match.code), local.sit("Jan", match.code)
    hidden.send(type="view", in_view=False)
    wait_until(Visit.objects.filter(in_view=False).exists)
    ola.send(type="react", reaction="wave")
    ola.next("reaction")
    assert reactions_before_a_pong(hidden) == []
    assert local.sit("Jan", match.code).next("reaction")["reaction"] == "wave"
    wait_until(match.seats.filter(number=1, reactions_seen=1).exists)
    back = local.sit("Jan", match.code)
    ola.send(type="react", reaction="smile")
    assert back.next("reaction")["reaction"] == "smile"


def test_they_are_limited_and_a_block_stops_them(local, settings):
    match = start_match("Ola", "Jan")
    player("Jan").blocks.create(person=player("Ola"))
    ola, jan = (local.sit(name, match.code) for name in ("Ola", "Jan"))
    settings.RATE_LIMITS = True
    for _ in range(5):
        ola.send(type="react", reaction="heart")
        ola.next("reaction")
    assert ola.refusal(type="react", reaction="heart") == "rate_limited"
    jan.send(type="react", reaction="wow")
    assert jan.next("reaction")["reaction"] == "wow"


def test_whoever_is_blocked_cannot_watch(local, client_of):
    match = start_match("Ola", "Jan")
    player("Jan").blocks.create(person=player("Obcy"))
    assert client_of("Obcy").get(match.get_absolute_url()).status_code == 403
    with pytest.raises(Closed):
        local.sit("Obcy", match.code)
