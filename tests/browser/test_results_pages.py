from datetime import UTC, datetime

import pytest
from django.core.management import call_command
from playwright.sync_api import expect

from games.models import Match
from players.models import Player
from tests.results.helpers import beat
from tests.support.matches import player

from .access import assert_accessible

pytestmark = pytest.mark.slow


def test_the_pages_are_accessible_in_both_themes_on_a_phone(device):
    call_command("seed_demo", "--matches=4", "--seed=1")
    me = Player.objects.filter(seats__rating__isnull=False).first()
    Player.objects.filter(pk=me.pk).update(is_staff=True)
    beat(me, player("W" * 40, parent=me))
    page = device(me, locale="pl")
    for path in (
        "/history/?company=people",
        f"/players/{me.pk}/",
        "/leaderboard/",
        "/admin/stats/",
    ):
        page.goto(path)
        expect(page.locator(".past-match, .figures").last).to_be_visible()
        assert_accessible(page)


def test_the_history_is_filtered_by_its_form_and_dated_in_the_readers_time_zone(device):
    won = beat("Ala", "Olek")
    beat("Olek", "Ala")
    Match.objects.filter(pk=won.pk).update(ended_at=datetime(2025, 3, 1, 20, 30, tzinfo=UTC))
    page = device("Ala", "/history/", timezone_id="Asia/Tokyo")
    page.get_by_text("Filters").click()
    page.get_by_label("Result").select_option("Wins")
    page.get_by_role("button", name="Show the matches").click()
    expect(page.locator("time")).to_have_text(["2 Mar 2025, 05:30"])
    expect(page.get_by_label("Result")).to_have_value("won")
