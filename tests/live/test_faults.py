"""Servers that are killed, workers that die or hang, and a database that will not answer."""

import sqlite3
import sys
from contextlib import closing
from datetime import timedelta

import psutil
import pytest
from django.db import connection, transaction
from django.db.models import F
from django.utils import timezone

from games.live.heartbeat import DOWN_AFTER
from games.models import Match, Play, Server
from tests.support.matches import play_on, start_match
from tests.support.people import frame
from tests.support.site import is_alive, wait_until

sqlite_only = pytest.mark.skipif(connection.vendor != "sqlite", reason="about SQLite's file")


def test_after_a_kill_the_table_returns_to_the_same_moment(site, person):
    match, lucja = start_match("Łucja", "Staś", deck=""), person("Łucja")
    shown = lucja.sit(match.code).play()
    site.kill()
    site.start()
    assert lucja.sit(match.code).until() == shown


def test_bots_carry_on_after_a_restart_with_nobody_connected_and_downtime_is_free(site):
    wait_until(Server.objects.exists)
    site.kill()
    with_bot = start_match("Łucja", bots=["sparrow"], deck="", dealer=0)
    with_clock = start_match("Łucja", "Staś", turn_seconds=600)
    Match.objects.filter(pk=with_clock.pk).update(due_at=timezone.now() + timedelta(seconds=600))
    # As if the server had died an hour ago, with the whole turn still to run.
    hour = timedelta(hours=1)
    Server.objects.update(beat_at=timezone.now() - hour)
    Match.objects.filter(pk=with_clock.pk).update(due_at=F("due_at") - hour)

    site.start()

    assert wait_until(Play.objects.first).deal.match == with_bot
    with_clock.refresh_from_db()
    assert timedelta(seconds=570) < with_clock.due_at - timezone.now() <= timedelta(seconds=600)


def test_after_a_suspension_a_bot_plays_at_once_and_a_person_has_their_time_back(site):
    wait_until(Server.objects.exists)
    server, hour = psutil.Process(site.process.pid), timedelta(hours=1)
    # In the transaction, so that the server is not stopped with SQLite's lock in its hands.
    with transaction.atomic():
        Server.objects.update(beat_at=F("beat_at"))
        server.suspend()
    try:
        bots_turn = start_match("Łucja", bots=["sparrow"], deck="", dealer=0, turn_seconds=600)
        persons_turn = start_match("Łucja", "Staś", turn_seconds=600)
        Server.objects.update(beat_at=timezone.now() - hour)
        Match.objects.filter(pk=bots_turn.pk).update(due_at=timezone.now())
        Match.objects.filter(pk=persons_turn.pk).update(due_at=F("due_at") - hour)
        wait_until(lambda: timezone.now() - bots_turn.created_at > DOWN_AFTER)
    finally:
        server.resume()

    assert wait_until(Play.objects.first).deal.match == bots_turn
    wait_until(Match.objects.filter(pk=persons_turn.pk, due_at__gt=timezone.now()).exists)
    assert Play.objects.count() == 1


@pytest.mark.parametrize("mishap", ["kill", "suspend"])
@pytest.mark.slow
def test_a_worker_that_dies_or_hangs_costs_one_fallback_move(site, person, mishap):
    match = start_match("Łucja", bots=["owl"], deck="")
    socket = person("Łucja").sit(match.code)
    socket.play(), socket.until(plays=2)
    lost, earlier = site.workers(), len(site.output)
    for worker in lost:
        getattr(worker, mishap)()

    socket.play(), socket.until(plays=4)
    socket.play(), socket.until(plays=6)

    assert site.output[earlier:].count("a worker was lost") == 1
    assert set(site.workers()) - set(lost)


def test_workers_do_not_outlive_a_killed_server(site, person):
    match = start_match("Łucja", bots=["owl"], deck="", dealer=0)
    person("Łucja").sit(match.code).until(plays=1)
    orphans = site.workers()
    assert orphans
    site.kill()
    wait_until(lambda: not any(map(is_alive, orphans)))


@sqlite_only
@pytest.mark.slow
def test_a_locked_database_gives_a_clear_error_and_the_move_can_be_tried_again(site, person):
    match, lucja = start_match("Łucja", "Staś", deck=""), person("Łucja")
    socket = lucja.sit(match.code)
    move = socket.until()["legal"][0]
    with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=30)) as other:
        other.execute("BEGIN IMMEDIATE")
        socket.send(type="play", version=match.version, move=move)
        page = lucja.post("/matches/new/", seats=2)
        assert socket.next("error")["code"] == "unavailable"
    assert (page.status_code, "nothing was lost" in page.text) == (503, True)
    assert socket.play(move)["plays"] == 1


@sqlite_only
@pytest.mark.slow
def test_every_table_hears_of_a_locked_database(site, person):
    tables = [person("Łucja").sit(start_match("Łucja", "Staś", deck="").code) for _ in range(8)]
    states = [table.until() for table in tables]
    with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=30)) as other:
        other.execute("BEGIN IMMEDIATE")
        for table, state in zip(tables, states, strict=True):
            table.send(type="play", version=state["version"], move=state["legal"][0])
        assert {table.next("error")["code"] for table in tables} == {"unavailable"}


@sqlite_only
@pytest.mark.skipif(sys.platform != "linux", reason="needs to limit another process's files")
def test_a_full_disk_gives_a_clear_error_and_the_move_can_be_tried_again(site, person):
    play_on(match := start_match("Łucja", "Staś", deck=""), 2)
    socket, server = person("Łucja").sit(match.code), psutil.Process(site.process.pid)
    move = socket.until()["legal"][0]
    before = server.rlimit(psutil.RLIMIT_FSIZE)
    server.rlimit(psutil.RLIMIT_FSIZE, (4096, before[1]))
    try:
        assert socket.refusal(type="play", version=match.version, move=move) == "unavailable"
    finally:
        server.rlimit(psutil.RLIMIT_FSIZE, before)
    assert socket.play(move)["plays"] == 3


def test_sockets_that_gave_up_in_the_queue_are_not_seated(site, person):
    match, lucja = start_match("Łucja", "Staś"), person("Łucja")
    server = psutil.Process(site.process.pid)
    server.suspend()
    try:
        for _ in range(200):
            lucja.knock(match.code).close()
    finally:
        server.resume()
    lucja.sit(match.code).until()
    # The first batch or two may be let in before the server has read that they closed.
    assert Match.objects.get().redraws < 100


@pytest.mark.slow
def test_a_client_that_never_reads_is_dropped_and_the_table_plays_on(person):
    match = start_match("Łucja", "Staś", deck="")
    lucja, deaf = person("Łucja").sit(match.code), person("Staś").sit_deaf(match.code)
    with pytest.raises(ConnectionError):
        while True:
            deaf.sendall(frame(type="play", version=0, move="AS") * 1000)
    assert lucja.play()["plays"] == 1
