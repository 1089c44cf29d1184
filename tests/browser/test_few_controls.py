"""The pages stay small for a parent of two, and what has left them is found where it belongs."""

import pytest
from playwright.sync_api import expect

from players.models import Block
from tests.support.matches import finished_match, play_on, player, start_match

from .access import assert_accessible
from .controls import assert_few_controls
from .table_page import OPENING, TablePage

pytestmark = pytest.mark.slow


def test_no_page_has_more_controls_than_its_limit(device):
    mama = player("Mama")
    child, _sister = (player(name, parent=mama) for name in ("Staś", "Ola"))
    page = device(mama)
    limits = {
        "/": 5,
        "/matches/new/": 7,
        f"/play/with/{child.pk}/": 3,
        "/play/else/": 5,
        "/accounts/settings/": 10,
        "/accounts/settings/name/": 8,
        f"/accounts/family/{child.pk}/": 10,
        f"/accounts/family/{child.pk}/name/": 5,
        "/accounts/family/": 6,
        "/learning/": 6,
    }
    for path, limit in limits.items():
        page.goto(path)
        assert_few_controls(page, limit)
        assert_accessible(page)

    play_on(match := start_match(mama, "Babcia", bots=["chick"], deck=""), 48)
    TablePage(page).open(match)
    page.get_by_role("button", name="Menu").click()
    assert_few_controls(page, 8, within=".table-menu")


def test_a_rivals_face_leads_to_their_profile_and_blocks_them_at_the_table(device):
    match = start_match("Ala", "Olek", bots=["chick"], deck="")
    table = TablePage(device("Ala")).open(match)
    expect(table.page.locator("[data-person]")).to_have_count(2)
    table.page.locator('[data-person="Olek"]').click()
    assert_accessible(table.page)
    table.page.get_by_text("Block this player").click()
    table.page.get_by_role("button", name="Block", exact=True).click()
    expect(table.notice).to_contain_text("Blocked: Olek")
    assert Block.objects.get().person == player("Olek")

    table.page.locator('[data-person="Olek"]').click()
    table.page.get_by_role("link", name="Profile").click()
    expect(table.page.get_by_role("button", name="Unblock")).to_be_visible()


@pytest.mark.parametrize("size", [(360, 640), (390, 844)])
def test_the_tables_cards_lie_in_the_middle_of_the_felt(device, size):
    page = TablePage(device("Ala", size=size)).open(start_match("Ala", "Olek", deck=OPENING)).page
    page.wait_for_function("""() => {
        const boxes = (selector) =>
            [...document.querySelectorAll(selector)].map((each) => each.getBoundingClientRect());
        const [[felt], cards] = [boxes(".felt"), boxes(".felt [data-card]")];
        return Math.abs(cards[0].top - felt.top - (felt.bottom - cards.at(-1).bottom)) < 2;
    }""")


def test_a_visitor_follows_a_shared_link_to_its_moment_in_one_tap(device):
    sender = device("Ala", f"/matches/{finished_match('Ala', 'Olek').code}/replay/?play=6")
    sender.get_by_role("button", name="Step forward").click()
    sender.get_by_role("button", name="Share", exact=True).click()
    sender.get_by_role("button", name="Share the link").click()
    expect(sender.get_by_role("button", name="Link copied")).to_be_visible()

    visitor = device(path=sender.get_by_label("The link to this match").input_value())
    visitor.get_by_role("button", name="Watch as a guest").click()
    expect(visitor.get_by_role("slider")).to_have_value("7")


def test_earlier_score_sheets_open_from_the_latest_plays(device):
    play_on(match := start_match("Ala", "Olek"), 48 + 5)
    page = TablePage(device("Ala")).open(match).page
    page.get_by_role("button", name="Latest plays").click()
    page.get_by_role("button", name="Score sheets").click()
    expect(page.get_by_role("dialog")).to_contain_text("Deal 1")
