import pytest
from playwright.sync_api import expect

from tests.results.test_ladder import win
from tests.support.matches import player, start_match
from tests.support.site import wait_until

from .access import assert_accessible
from .table_page import TablePage

pytestmark = pytest.mark.slow


def test_the_third_win_leads_to_the_next_bird_whose_pace_can_be_changed(device):
    *_, third = (win("Ola", "chick") for _ in range(3))
    page = device("Ola", third.get_absolute_url())
    expect(page.get_by_role("img", name="The feather is yours. Wins: 3.")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Next: Sparrow").click()
    TablePage(page).wait_for_turn()
    page.get_by_role("button", name="Sparrow", exact=True).click()
    page.get_by_role("radio", name="Slow").check()
    wait_until(lambda: player("Ola").slow_bots)
    assert_accessible(page)


def test_every_bird_opens_the_one_pace_and_a_person_does_not(device):
    match = start_match(player("Ola", quick_bots=True), "Jan", bots=["chick", "owl"], deck="")
    page = TablePage(device("Ola")).open(match).page
    for name, paces in (("Chick", 1), ("Owl", 1), ("Jan", 0)):
        page.get_by_role("button", name=name, exact=True).click()
        expect(page.get_by_role("dialog", name="The birds’ pace")).to_have_count(paces)
        expect(page.get_by_role("radio", name="Quick", checked=True)).to_have_count(paces)
        page.get_by_role("button", name="Close").click()
