import subprocess
from contextlib import ExitStack

import psycopg
import pytest

from tests.engine.helpers import RECORDS
from tests.support import parts
from tests.support.docs import run_documented
from tests.support.people import Person, play_until
from tests.support.site import seeded_site, wait_until


@pytest.fixture(scope="module")
def database():
    with parts.postgres() as part:
        yield part


@pytest.fixture(scope="module")
def layer():
    with parts.redis() as part:
        yield part


@pytest.fixture(scope="module")
def pair(tmp_path_factory, database, layer):
    """Two processes, started at the same instant on an empty database."""
    folder = tmp_path_factory.mktemp("data")
    env = {"DATABASE_URL": database.url, "REDIS_URL": layer.url, "SZPACZKI_BOT_PAUSE": "0.02"}
    sites = [seeded_site(folder, **env) for _ in range(2)]
    with ExitStack() as stack:
        for site in sites:
            site.launch()
            stack.push(site)
        for site in sites:
            site.wait_until_up()
        yield sites
        assert sites[0].manage("verify_replays").returncode == 0
        assert "Traceback" not in sites[0].output + sites[1].output


@pytest.fixture
def people(pair, request):
    """One player on each process."""
    made = [Person(site, f"{request.node.name[-30:]} {n}").sign_up() for n, site in enumerate(pair)]
    yield made
    for someone in made:
        someone.closing.close()


def sit_down(people, **options):
    code = people[0].new_match(**options)
    people[1].join(code)
    return code, [someone.sit(code) for someone in people]


def play_one(sockets):
    """One more play, tried again for as long as the server says that it could not save it."""
    version = max(socket.until()["version"] for socket in sockets)
    plays = max(s.until(lambda state: state["version"] >= version)["plays"] for s in sockets)
    mover = next(socket for socket in sockets if socket.state["legal"])
    while mover.state["plays"] == plays:
        mover.send(type="play", version=mover.state["version"], move=mover.state["legal"][0])
        while (answer := mover.receive()).get("plays") == plays:
            pass
        assert answer.get("code") in (None, "unavailable", "stale")
    for socket in sockets:
        socket.until(plays=plays + 1)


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
    _, sockets = sit_down(people, target=1)
    layer.stop()
    play_one(sockets), play_one(sockets)
    layer.start()
    subscribers = [*layer.ready[:-1], "pubsub", "numsub", "szpaczki__group__doorbell"]
    wait_until(lambda: subprocess.check_output(subscribers).split()[-1] == b"2")
    assert play_until(sockets, "finished")["winner"] is not None


def test_play_resumes_after_postgresql_restarts(people, database):
    _, sockets = sit_down(people)
    play_one(sockets)
    database.stop()
    health = people[0].http.get("/healthz")
    database.start()
    assert health.status_code == 503
    for _ in range(4):
        play_one(sockets)
    assert sockets[0].state["plays"] == 5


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
