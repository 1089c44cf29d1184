"""Over days, a rival who has vanished need not be waited for."""

import json

import pytest
from django.utils.html import strip_tags

from games.live.state_message import shared_state, whole_state
from games.models import Event
from games.table.absence import Arrive, Claim, Resign
from games.table.audit import differences
from games.table.events import handle_events
from games.table.load import read_table
from games.table.plays import Ready, ServerPlay
from games.table.refusals import Refusal
from games.table.writer import apply
from tests.support.matches import logged_in, play_on, player, start_match

pytestmark = pytest.mark.django_db


def time_out(match):
    table = read_table(match.code)
    apply(match.pk, ServerPlay(table.version, table.deal.legal_moves()[0]))


def vanished(*others, times=2, **options):
    """Jan, in seat 0, has played four cards and then let the clock play."""
    match = start_match("Jan", *others, deck="", **options or {"days_per_move": 3})
    play_on(match, 4 * match.seat_count)
    for _ in range(times):
        time_out(match), play_on(match, len(others))
    return match


def state_for(name, match):
    table = read_table(match.code)
    return json.loads(whole_state(shared_state(table, "en"), table, player(name).pk))


def claim(name, match, what):
    apply(match.pk, Claim(player(name).pk, what)), handle_events(), match.refresh_from_db()


def test_it_takes_two_timeouts_in_a_row_over_days_and_a_seat_of_ones_own():
    once, live, twice = vanished("Ola", times=1), vanished("Ola", turn_seconds=9), vanished("Ola")
    assert twice.events.filter(kind=Event.Kind.TIME_RAN_OUT).count() == 1
    for name, match in (("Ola", once), ("Ola", live), ("Jan", twice), ("Widz", twice)):
        assert "claims" not in state_for(name, match)
        with pytest.raises(Refusal):
            claim(name, match, "close")
    state = state_for("Ola", twice)
    assert (state["overdue"], state["claims"]) == ([0], ["win", "close", "bot"])
    play_on(twice, 2), time_out(twice)
    assert state_for("Ola", twice)["overdue"] == []


@pytest.mark.parametrize(
    ("what", "outcome"),
    [("win", ("finished", 1, "yes")), ("close", ("abandoned", None, "abandoned"))],
)
def test_the_match_is_won_or_closed_unrated(what, outcome):
    claim("Ola", match := vanished("Ola"), what)
    assert ((match.status, match.winner, match.rated), differences(match.pk)) == (outcome, [])
    state = state_for("Ola", match)
    assert state["seats"][0]["forfeited"] is (what == "win")
    assert state["overdue"] == ([0] if what == "close" else [])


def test_the_loser_of_a_claim_finds_the_result_at_home_until_it_is_seen():
    claim("Ola", match := vanished("Ola"), "win")
    assert "See how it ended" in logged_in("Jan").get("/").text
    assert "See how it ended" not in logged_in("Widz").get("/").text
    with pytest.raises(Refusal):
        apply(match.pk, Ready(player("Widz").pk, 1))
    apply(match.pk, Ready(player("Jan").pk, 1))
    assert "See how it ended" not in logged_in("Jan").get("/").text
    assert "See how it ended" in logged_in("Ola").get("/").text


def test_one_who_resigns_knows_how_it_ended():
    apply(vanished("Ola").pk, Resign(player("Jan").pk))
    assert "See how it ended" not in logged_in("Jan").get("/").text


@pytest.mark.parametrize("others", [["Ola"], ["Ola", "Ewa"]])
def test_the_history_and_the_replay_say_why_a_match_was_closed(others):
    play_on(match := start_match("Jan", *others, deck="", days_per_move=3), 48)
    while not state_for("Ola", match).get("claims"):
        time_out(match) if read_table(match.code).turn == 0 else play_on(match, 1)
    claim("Ola", match, "close")
    jan, ola = logged_in("Jan"), logged_in("Ola")
    assert "Time ran out twice in a row" in jan.get("/history/").text
    assert "The rival’s time ran out" in ola.get("/history/").text
    replay = strip_tags(ola.get(f"/matches/{match.code}/replay/").text)
    assert "Jan runs out of time." in replay and "Ola runs out of time." not in replay


def test_with_three_a_bot_finishes_it_unless_its_player_comes_back():
    match = vanished("Ola", "Ewa")
    with pytest.raises(Refusal):
        claim("Ola", match, "win")
    claim("Ola", match, "bot")
    assert read_table(match.code).awaited == []
    assert [seat.number for seat in apply(match.pk, Arrive(player("Jan").pk)).awaited] == [0]
