"""Pages say what really happened, in view, whatever the browser or the server has done."""

import re

import pytest
from playwright.sync_api import expect

from games.lobby import services as lobby
from tests.support.matches import finished_match, player, start_match
from tests.support.site import ROOT

from .table_page import OPENING, Line, TablePage


def test_a_wrong_field_at_the_foot_of_a_long_form_is_in_view(device):
    page = device(player("Łucja", email="lucja@cards.test"), "/accounts/settings/name/")
    page.locator("#id_email").fill("lucja@gmail")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".errorlist")).to_be_in_viewport(ratio=1)
    expect(page.locator("#id_email")).to_be_focused()


def test_a_wrong_password_on_an_invitation_is_in_view(device):
    page = device(path=lobby.create_match(player("Mama"), 2).get_absolute_url())
    page.get_by_text("I already have an account").click()
    page.locator("#login_username").fill("Mama"), page.locator("#login_password").fill("wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)


def test_a_wrong_option_that_was_folded_away_unfolds(device):
    page = device("Ala", "/matches/new/")
    page.get_by_text("More options").click()
    assert page.get_by_label("must capture").bounding_box()["width"] == 24
    page.get_by_label("Seconds for a move").fill("0")
    page.get_by_text("More options").click()
    page.get_by_role("button", name="Set the table").click()
    expect(page.get_by_label("Seconds for a move")).to_be_focused()


def test_back_after_a_logout_shows_nothing_of_the_account(device):
    page = device(player("Łucja", email="lucja@cards.test"), "/accounts/settings/")
    page.locator(".menu summary").click()
    page.get_by_role("button", name="Log out").click()
    page.get_by_role("link", name="Log in", exact=True).wait_for()
    page.go_back()
    expect(page.get_by_role("heading", name="Log in")).to_be_visible()


def test_a_review_asked_for_after_the_login_ended_says_so(device):
    page = device("Ala", f"/matches/{finished_match('Ala', 'Olek').code}/replay/")
    page.get_by_role("button", name="Review", exact=True).click()
    page.context.clear_cookies(name="sessionid")
    page.get_by_role("button", name="Review this deal").click()
    expect(page.get_by_role("alert")).to_contain_text("You are logged out")


def test_a_browser_without_what_the_site_needs_is_told_so(device):
    page = device("Ala")
    styles = (ROOT / "szpaczki_site/static/site/base.css").read_text().replace("dvh", "unknown")
    page.route("**/base.css", lambda route: route.fulfill(body=styles, content_type="text/css"))
    page.goto(start_match("Ala", "Olek").get_absolute_url())
    expect(page.get_by_text("needs a newer browser")).to_be_in_viewport(ratio=1)


def test_a_browser_that_refuses_the_socket_is_told_so_and_keeps_its_menu(device):
    page = device("Ala")
    page.add_init_script("WebSocket = function () { throw new DOMException('', 'SecurityError') }")
    page.goto(start_match("Ala", "Olek").get_absolute_url())
    expect(page.get_by_role("alert")).to_contain_text("This browser blocks the connection")
    TablePage(page).choose_from_menu("Home", role="link")
    page.wait_for_url("/")


@pytest.mark.slow
def test_a_table_left_open_across_an_upgrade_reloads_itself_once(device):
    page = device("Ala")
    line = Line(page)
    table = TablePage(page).open(start_match("Ala", "Olek", deck=OPENING))
    page.route("**/healthz", lambda route: route.fulfill(headers={"Szpaczki-Version": "v2"}))
    with page.expect_event("load"):
        line.mend()
    table.play("QD")


def test_a_translator_is_kept_off_names_and_cards(device):
    match = start_match("Zosia", "Róża", deck=OPENING)
    table = TablePage(device("Róża")).open(match)
    expect(table.prompt).to_contain_text("Zosia to play")
    assert table.page.eval_on_selector_all("[data-card]", "all => !all.some(c => c.translate)")
    for path in (None, "/", "/history/"):
        path and table.page.goto(path)
        shown = table.page.get_by_text(re.compile("Zosia|Róża"))
        assert shown.count()
        assert shown.evaluate_all("all => all.filter(e => e.translate).map(e => e.outerHTML)") == []
