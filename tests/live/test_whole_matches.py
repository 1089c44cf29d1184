import json

import pytest

from games.engine.record_reader import read_record
from games.models import Trick
from tests.support.matches import start_match
from tests.support.people import Person, play_until


@pytest.mark.parametrize(
    ("people", "options"),
    [
        (2, {"seats": 2}),
        (2, {"seats": 3, "bots": ["sparrow"], "target": 3, "must_capture": "on"}),
        (4, {"seats": 4, "target": 2}),
        (1, {"seats": 4, "bots": ["chick", "starling", "owl"], "target": 1}),
    ],
)
def test_a_match_is_played_to_its_end_and_replays_from_the_database(site, people, options):
    host, *guests = everyone = [Person(site, f"Łucja {n}").sign_up() for n in range(people)]
    code = host.new_match(**options)
    for guest in guests:
        guest.join(code)
    sockets = [someone.sit(code) for someone in everyone]

    end = play_until(sockets, "finished")

    assert [socket.state["seat"] for socket in sockets] == list(range(people))
    assert end["totals"][end["winner"]] == max(end["totals"]) >= options.get("target", 11)
    assert (end["plays"], end["turn"], end["legal"]) == (48, None, [])
    served = host.http.get(f"/matches/{code}/record.json")
    record = read_record(served.content)
    assert (list(record.totals), record.winner) == (end["totals"], end["winner"])
    assert json.loads(site.manage("export_match", code).stdout) == served.json()
    assert site.manage("verify_replays").returncode == 0
    for someone in everyone:
        someone.closing.close()


def test_verify_replays_names_the_deal_in_which_a_trick_was_altered(site, person):
    lucja = person("Łucja")
    # No deal gives five points, so there is a second.
    code = lucja.new_match(bots="sparrow", target=5)
    play_until([lucja.sit(code)], "finished")
    trick = Trick.objects.filter(deal__number=2).first()
    Trick.objects.filter(pk=trick.pk).update(seat=1 - trick.seat)

    result = site.manage("verify_replays")

    assert result.returncode == 1
    assert f"{code}: deal 2: the tricks differ" in result.stderr


@pytest.mark.slow
def test_two_processes_share_a_table_even_on_one_sqlite_file(make_site, person):
    match = start_match("Łucja", "Staś", deck="")
    with make_site() as other_process:
        lucja = person("Łucja").sit(match.code)
        stas = person("Staś").sit(match.code, site=other_process)
        lucja.until(lambda state: state["seats"][1]["presence"] == "here")
        lucja.play(), stas.play()
        assert lucja.until(plays=2)["table"] == stas.state["table"]
