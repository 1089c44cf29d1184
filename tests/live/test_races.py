"""Threads with their own connections, let go at the same instant. Exactly one must win."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier
from uuid import uuid4

import pytest
from django.db import connection
from django.utils import timezone

from games.models import Match, Play, Server
from games.refusals import Refusal
from games.selectors.audit import differences
from games.services import absence, deals, lobby, plays, visits
from games.services.accounts import delete_account
from games.snapshot import read_snapshot
from tests.support.matches import finished_match, play_on, player, start_match

pytestmark = [pytest.mark.usefixtures("shared_database"), pytest.mark.parametrize("_", range(3))]


def race(*runners):
    """The refusals of those who lost."""
    start = Barrier(len(runners))

    def run(runner):
        try:
            connection.ensure_connection()
            start.wait()
            runner()
        except Refusal as refusal:
            return str(refusal)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(runners)) as threads:
        return [refusal for refusal in threads.map(run, runners) if refusal]


@pytest.mark.parametrize(
    "rivals", [("player", "player"), ("player", "clock"), ("clock", "clock")], ids=str
)
def test_two_tabs_a_clock_or_two_sweepers_make_one_play(_, rivals):
    match = start_match("Łucja", "Staś")
    seen = read_snapshot(match.code)
    moves = zip(seen.deal.legal_moves(), rivals, strict=False)
    assert len(race(*(partial(plays.make_play, seen, move, by) for move, by in moves))) == 1
    assert Play.objects.filter(deal__match=match).count() == 1


def test_players_and_sweepers_at_a_score_sheet_deal_one_deal(_):
    seen = play_on(match := start_match("Łucja", "Staś"), 48)
    readers = [partial(deals.ready, seen, person.pk, 1) for person in seen.people]
    assert race(*readers, partial(deals.close_sheet, seen), partial(deals.close_sheet, seen)) == []
    assert match.deals.count() == 2


def test_a_resignation_against_the_last_play(_):
    match = start_match("Łucja", "Staś", deck="", target=1)
    seen = play_on(match, 47)
    last_play = partial(plays.make_play, seen, seen.deal.legal_moves()[0], "player")
    assert seen.deal.play(last_play.args[1]).match_winner() is not None

    assert len(race(last_play, partial(absence.resign, match.pk, player("Łucja").pk))) == 1

    end = read_snapshot(match.code)
    assert (end.match.resigned_seat, len(end.deal.moves)) in [(0, 47), (None, 48)]
    assert differences(match.pk) == []


def test_two_people_racing_for_the_last_seat_get_one_seat_and_one_kind_message(_):
    match = lobby.create_match(player("Łucja"), seats=2)
    lost = race(*(partial(lobby.join, match.pk, player(name)) for name in ("Staś", "Ola")))
    assert lost == ["Sorry, every seat is taken and the match has begun."]
    assert (match.seats.count(), match.deals.count()) == (2, 1)


def test_however_many_ask_for_a_rematch_there_is_one(_):
    names = ("Łucja", "Staś", "Ola")
    match = finished_match(*names)
    assert race(*(partial(lobby.rematch, match.pk, player(name)) for name in names * 2)) == []
    assert Match.objects.get(pk__gt=match.pk).status == "playing"


def test_a_request_whose_account_is_deleted_under_it_leads_to_the_login(_, client_of, monkeypatch):
    client, create = client_of("Znika"), lobby.create_match

    def create_too_late(*args, **options):
        delete_account(player("Znika"))
        return create(*args, **options)

    monkeypatch.setattr(lobby, "create_match", create_too_late)
    assert client.post("/matches/new/", {"seats": 2}).url == "/accounts/login/"


def test_a_burst_of_new_matches_stops_at_the_limit(_, monkeypatch):
    monkeypatch.setattr(lobby, "MAX_OPEN_MATCHES", 2)
    host = player(f"Gospodarz {_}")
    assert len(race(*[partial(lobby.create_match, host, seats=2)] * 6)) == 4


def test_a_burst_of_sockets_stops_at_the_limit(_, monkeypatch):
    monkeypatch.setattr(visits, "MAX_SOCKETS", 2)
    visitor, server = player(f"Widz {_}"), Server.objects.create(pk=uuid4(), beat_at=timezone.now())
    codes = [lobby.create_match(player("Ewa"), seats=2).code for _table in range(6)]
    assert (
        len(race(*(partial(visits.arrive, code, visitor, server.pk, None) for code in codes))) == 4
    )
