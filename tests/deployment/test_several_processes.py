import subprocess

import psycopg

from tests.engine.helpers import RECORDS
from tests.support.docs import run_documented
from tests.support.people import Person, play_until
from tests.support.site import seeded_site, wait_until

from .helpers import play_one, sit_down


def listeners(layer, code):
    command = [*layer.ready[:-1], "pubsub", "numsub", f"szpaczki__group__{code}"]
    return int(subprocess.check_output(command).split()[-1])


def test_players_on_different_processes_finish_a_match_with_a_bot(people):
    _, sockets = sit_down(people, seats=3, bots="sparrow", target=3)
    sockets[0].until(lambda state: state["seats"][1]["presence"] == "here")
    assert play_until(sockets, "finished")["winner"] is not None
    sockets[1].connection.close()
    assert sockets[0].until(lambda state: state["seats"][1]["presence"] == "away")


def test_each_timeout_is_played_once_though_both_processes_sweep(people):
    _, sockets = sit_down(people, turn_seconds=1)
    state = sockets[1].until(lambda state: state["plays"] >= 4)
    assert {play["by"] for play in state["recent"]} == {"clock"}
    assert [play["number"] for play in state["recent"]] == list(range(1, state["plays"] + 1))


def test_a_logout_on_one_process_closes_the_socket_on_the_other(pair, people):
    socket = people[0].sit(people[0].new_match(), site=pair[1])
    people[0].submit("/accounts/logout/")
    assert socket.closing_code() == 4401


def test_when_one_process_is_killed_the_other_takes_over_its_players_and_bots(pair, people):
    code, (doomed, survivor) = sit_down(people, seats=4, bots=["owl", "owl"], target=1)
    while not survivor.until(lambda state: state["turn"] in (0, 1))["legal"]:
        plays = doomed.play()["plays"]
        survivor.until(plays=plays)
    survivor.play()
    pair[1].kill()

    sockets = [doomed, people[1].sit(code, site=pair[0])]

    assert play_until(sockets, "finished")["winner"] is not None
    pair[1].start()


def test_play_goes_on_while_redis_is_away_and_after_it_is_back(people, layer):
    code, sockets = sit_down(people, target=1)
    layer.stop()
    play_one(sockets), play_one(sockets)
    layer.start()
    wait_until(lambda: listeners(layer, code) == 2)
    assert play_until(sockets, "finished")["winner"] is not None


def test_a_process_listens_only_for_the_matches_that_it_has_open(people, layer):
    code = people[0].new_match()
    socket = people[0].sit(code)
    wait_until(lambda: listeners(layer, code) == 1)
    people[1].sit(code)
    wait_until(lambda: listeners(layer, code) == 2)
    socket.connection.close()
    assert wait_until(lambda: listeners(layer, code) == 1)


def test_a_family_moves_from_sqlite_to_postgresql(tmp_path, database):
    with seeded_site(tmp_path) as old:
        lucja = Person(old, "Łucja").sign_up()
        lucja.submit("/accounts/family/", username="Staś", picture="frog")
        done = lucja.new_match(bots="sparrow", target=1)
        play_until([lucja.sit(done)], "finished")
        going = lucja.submit(f"/matches/{done}/rematch/").split("/")[-2]
        moment = lucja.sit(going).until(lambda state: state["legal"])
        imported = old.manage("import_match", RECORDS[0]).stdout.strip()
    with psycopg.connect(database.url, autocommit=True) as admin:
        admin.execute("CREATE DATABASE moved")
    new = seeded_site(tmp_path, DATABASE_URL=database.url.removesuffix("postgres") + "moved")

    run_documented(
        "docs/hosting.md", "Moving to PostgreSQL", old, NEW_DATABASE=new.env["DATABASE_URL"]
    )

    with new:
        lucja = Person(new, "Łucja").log_in()
        assert lucja.sit(going).play()["plays"] > moment["plays"]
        assert "Staś" in lucja.http.get("/accounts/family/").text
        assert Person(new, "Ola").sign_up().new_match()
    for code in (done, imported):
        assert new.manage("export_match", code).stdout == old.manage("export_match", code).stdout
    assert "3 checked" in old.manage("verify_replays").stdout
    assert "4 checked" in new.manage("verify_replays").stdout
