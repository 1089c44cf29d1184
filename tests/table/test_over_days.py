from datetime import timedelta

import pytest
from django.utils import timezone

from games.engine.cards import names_in
from games.lobby.cleanup import close_idle_matches
from games.models import Match, Status
from games.table.absence import StandIn
from games.table.load import read_table
from games.table.pauses import Pause
from games.table.plays import Ready, ServerPlay
from games.table.refusals import Refusal
from games.table.writer import apply
from tests.support.matches import abandon, logged_in, play_on, player, start_match

pytestmark = pytest.mark.django_db


@pytest.fixture
def match():
    return start_match("Ola", "Jan", deck="AS", days_per_move=2, target=51)


@pytest.fixture
def post(django_capture_on_commit_callbacks):
    def send(who, path, **fields):
        with django_capture_on_commit_callbacks(execute=True):
            return logged_in(who).post(path, fields)

    return send


def days_left(match):
    return round((read_table(match.code).due_at - timezone.now()) / timedelta(days=1))


@pytest.mark.parametrize(
    ("fields", "days"),
    [
        ({"days_per_move": 14}, [14]),
        ({"days_per_move": 15}, []),
        ({"days_per_move": 0}, []),
        ({"days_per_move": 1, "turn_seconds": 30}, []),
    ],
)
def test_the_form_takes_days_in_place_of_seconds(post, fields, days):
    post("Ola", "/matches/new/", seats=2, **fields)
    assert [match.days_per_move for match in Match.objects.all()] == days


def test_nobody_is_gone_and_nothing_stands_in_or_pauses(match):
    match.seats.update(left_at=timezone.now() - timedelta(days=1))
    table = read_table(match.code)
    assert table.presence(table.seats[0], timezone.now()) == "away"
    for act in (StandIn, Pause):
        with pytest.raises(Refusal, match="over days"):
            apply(match.pk, act(player("Jan").pk))


def test_the_next_deal_starts_at_once_and_the_sheet_waits_for_each_player(match):
    table = play_on(match, 48)
    assert (table.status, table.deal_number, days_left(match)) == (Status.PLAYING, 2, 2)
    read = apply(match.pk, Ready(player("Ola").pk, 9))
    assert [seat.ready_after for seat in read.seats] == [1, 0]
    assert read.version == table.version


def test_being_away_holds_the_clock_but_not_for_ever(match, post):
    post("Ola", "/accounts/settings/away/", days=0)
    assert days_left(match) == 2
    post("Ola", "/accounts/settings/away/", days=7)
    assert days_left(match) == 9
    play_on(match, 2)
    assert days_left(match) == 9
    Match.objects.update(touched_at=timezone.now() - timedelta(days=20))
    post("Ola", "/accounts/settings/away/", days=21)
    assert days_left(match) == 3
    post("Ola", "/accounts/settings/away/", days=0)
    assert days_left(match) == 2


def test_the_thirty_day_closing_spares_a_running_clock(match):
    live = start_match("Ola", "Jan")
    Match.objects.update(touched_at=timezone.now() - timedelta(days=31))
    close_idle_matches()
    assert [read_table(each.code).is_over for each in (match, live)] == [False, True]


@pytest.mark.parametrize(("last_card", "forced"), [("KS", True), ("4S", False)])
def test_a_last_card_is_played_only_when_it_has_one_move(post, last_card, forced):
    deck = f"QS QH 9S {last_card}  QD QC 9H 9D  7H 7D 8C 8D"
    match = start_match("Ola", "Jan", deck=deck, days_per_move=2)
    post("Ola", "/accounts/settings/", picture="fox", theme="auto", play_last_card="on")
    table = play_on(match, 6, choose=lambda moves: next(m for m in moves if str(m)[0] in "Q9"))
    assert (table.is_forced, days_left(match)) == (forced, 0 if forced else 2)
    table = apply(match.pk, ServerPlay(table.version, table.deal.legal_moves()[0]))
    assert table.made_by[-1] == ("forced" if forced else "clock")


def test_what_was_missed_runs_from_ones_own_play_and_shows_only_ones_own_hand():
    match = start_match("Ola", "Jan", "Ewa", deck="AS", days_per_move=2, target=51)
    table = play_on(match, 48)
    address = f"/matches/{match.code}/missed/"
    frames = logged_in("Ola").get(address).json()["frames"]
    assert [(each["deal"], each["plays"], bool(each["sheet"])) for each in frames] == [
        *((1, 46, False), (1, 47, False), (1, 48, True), (2, 0, False))
    ]
    watched = logged_in("Obcy").get(address, {"deal": 2, "plays": 0}).text
    hands = [names_in(hand) for hand in table.deal.hands]
    assert frames[-1]["hand"] == hands[0]
    assert not [card for hand in hands[1:] for card in hand if card in str(frames[-1])]
    assert not [card for hand in hands for card in hand if card in watched]


def test_the_home_page_keeps_a_result_until_it_is_seen_and_lists_what_waits(match):
    other, client = start_match("Jan", "Ewa", deck="AS", days_per_move=1), logged_in("Jan")
    assert client.get("/matches/waiting/").json() == {"matches": [other.get_absolute_url()]}
    abandon(match)
    assert "See how it ended" in client.get("/").text
    apply(match.pk, Ready(player("Jan").pk, 1))
    assert "See how it ended" not in client.get("/").text
