"""PostgreSQL stops or freezes, and so does one of two processes."""

import zipfile
from contextlib import contextmanager
from io import BytesIO

import httpx
import psutil
import psycopg
import pytest

from tests.engine.helpers import RECORDS
from tests.support.site import wait_until

from .helpers import play_one, sit_down


@contextmanager
def frozen(process):
    family = [parent := psutil.Process(process.pid)]
    parent.suspend()
    try:
        for child in parent.children():
            child.suspend()
            family.append(child)
        yield
    finally:
        for member in family:
            member.resume()


def mover_among(sockets):
    version = max(socket.until()["version"] for socket in sockets)
    return next(s for s in sockets if s.until(lambda state: state["version"] >= version)["legal"])


def refused_move(socket):
    return socket.refusal(
        type="play", version=socket.state["version"], move=socket.state["legal"][0]
    )


def test_play_resumes_after_postgresql_restarts(people, database):
    _, sockets = sit_down(people)
    play_one(sockets)
    database.stop()
    try:
        health = people[0].http.get("/healthz")
        refusal = refused_move(mover_among(sockets))
    finally:
        database.start()
    assert (health.status_code, refusal) == (503, "unavailable")
    for _ in range(4):
        play_one(sockets)
    assert sockets[0].state["plays"] == 5


def test_a_frozen_postgresql_gives_an_answer_and_play_goes_on_afterwards(people, database):
    _, sockets = sit_down(people)
    mover = mover_among(sockets)
    with frozen(database.process):
        assert refused_move(mover) == "unavailable"
        assert people[0].http.get("/healthz").status_code == 503
    play_one(sockets)


def test_a_process_that_freezes_in_its_heartbeat_stops_no_clock_of_the_other(
    pair, people, database
):
    with psycopg.connect(database.url) as holder:
        # Both processes are caught in their heartbeats, and one never comes out of it.
        holder.execute("SELECT FROM games_server FOR UPDATE")
        waiting = "SELECT count(*) FROM pg_locks WHERE NOT granted"
        wait_until(lambda: holder.execute(waiting).fetchone()[0] >= 2)
        with frozen(pair[1].process):
            holder.commit()
            socket = people[0].sit(people[0].new_match(bots="chick", turn_seconds=1))
            state = socket.until(lambda state: state["plays"] >= 6)
    assert {play["by"] for play in state["recent"]} == {"bot", "clock"}


def test_a_download_that_loses_its_database_ends_broken_and_harms_nothing(pair, people, database):
    owner, site = people[0], pair[0]
    for _ in range(3):
        files = {"file": RECORDS[0].read_bytes()}
        token = {"X-CSRFToken": owner.http.cookies["csrftoken"]}
        assert owner.http.post("/matches/upload/", files=files, headers=token).status_code == 302
    with psycopg.connect(database.url) as holder:
        # The download has begun by the time that it needs the plays.
        holder.execute("LOCK games_play")
        with pytest.raises(httpx.TransportError) as broken:
            owner.http.get("/accounts/data.zip")
    assert not isinstance(broken.value, httpx.TimeoutException)

    with zipfile.ZipFile(BytesIO(owner.http.get("/accounts/data.zip").content)) as bundle:
        assert len(bundle.namelist()) == 4
    assert "Unhandled" not in site.output
