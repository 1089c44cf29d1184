import pytest
from playwright.sync_api import expect

from games.models import Match, Recipient
from tests.support.matches import play_on, player, session_of, start_match
from tests.support.site import wait_until

from .access import assert_accessible
from .table_page import OPENING, TablePage


def test_over_days_suggests_one_deal_and_takes_the_place_of_the_clock(device):
    page = device("Ola", "/matches/new/")
    page.get_by_text("More options").click()
    page.get_by_label("Quick").check()
    page.get_by_label("Over days").check()
    expect(page.get_by_label("One deal")).to_be_checked()
    expect(page.get_by_label("Quick")).to_be_hidden()
    page.get_by_label("Days for a move").fill("5")
    page.get_by_role("button", name="Set the table").click()
    expect(page.get_by_text("5 days a move")).to_be_visible()
    assert list(Match.objects.values_list("target", "turn_seconds")) == [(1, None)]


@pytest.mark.slow
def test_coming_back_shows_the_missed_plays_and_the_sheet_and_a_tap_skips_the_plays(device):
    match = start_match("Ola", "Jan", "Ewa", deck="AS", days_per_move=3, target=51)
    play_on(match, 50)
    table = TablePage(device("Ola")).open(match)
    expect(table.prompt).to_contain_text("While you were away")
    table.page.get_by_role("button", name="Skip").click()
    expect(table.page.get_by_role("heading", name="Score of deal 1")).to_be_visible()
    table.ready_button.click()
    table.wait_for_turn()
    expect(table.page.locator(".board-talk [data-clock]")).to_have_text("3 d")
    wait_until(match.seats.filter(number=0, ready_after=1).exists)

    table.open(match)
    expect(table.page.locator(".board-log")).to_contain_text("Ewa")
    table.wait_for_turn()


def test_after_a_move_one_button_leads_to_the_next_match_and_a_heart_waits(device):
    first, second = (start_match("Ola", n, deck=OPENING, days_per_move=1) for n in ("Jan", "Ewa"))
    table = TablePage(device("Ola")).open(first)
    table.wait_for_turn()
    table.play("9Hx2D")
    table.page.get_by_role("button", name="Send a reaction").click()
    table.page.get_by_role("button", name="A heart").click()
    expect(table.page.locator(".reaction")).to_be_visible()
    table.news.get_by_role("button", name="Next match").click()
    table.page.wait_for_url(f"**{second.get_absolute_url()}")

    jan = TablePage(device("Jan")).open(first)
    expect(jan.page.locator(".board-log")).to_contain_text("Ola: A heart")


def test_the_link_in_a_mail_stops_them_at_a_tap_which_a_scanner_does_not_make(device):
    token = Recipient.objects.create(player=player("Ola"), by_mail=True).stop_token
    page = device(path=f"/accounts/notifications/stop/{token}/")
    page.wait_for_load_state("networkidle")
    assert Recipient.objects.get().by_mail
    page.get_by_role("button", name="Stop the mails").click()
    expect(page.get_by_role("heading", name="No more mails")).to_be_visible()
    assert not Recipient.objects.get().by_mail


@pytest.mark.slow
def test_the_installed_site_opens_on_the_pocket_with_no_network(device, site):
    page = device()
    page.context.add_cookies([{"name": "sessionid", "value": session_of("Ola"), "url": site.url}])
    page.goto(site.url)
    page.wait_for_function("() => navigator.serviceWorker.controller")
    page.goto(f"{site.url}/accounts/settings/")
    manifest = page.request.get(f"{site.url}/manifest.webmanifest").json()
    assert manifest["display"] == "standalone"
    assert all(page.request.get(site.url + icon["src"]).ok for icon in manifest["icons"])

    page.context.route("**/*", lambda route: route.abort())
    page.goto(f"{site.url}/history/")
    expect(page.get_by_role("heading", name="No connection")).to_be_visible()
    expect(page.locator('[data-action="start"]')).to_be_visible()


def claimed(device, button):
    """Ola's table, once she has stopped waiting for Jan in that way."""
    match = start_match("Jan", "Ola", deck="", days_per_move=3)
    match.seats.filter(number=0).update(timeouts=2)
    ola = TablePage(device("Ola")).open(match)
    expect(ola.news).to_contain_text("Out of time twice in a row: Jan.")
    ola.news.get_by_role("button", name="What now?").click()
    assert_accessible(ola.page)
    ola.page.get_by_role("button", name=button).click()
    expect(ola.page.get_by_role("dialog", name="Stop waiting?")).to_be_hidden()
    return ola


@pytest.mark.slow
@pytest.mark.parametrize(
    ("button", "heading", "reason"),
    [
        ("Take the win", "You win!", "Jan has run out of time."),
        ("Close the match", "The match was abandoned", "Out of time twice in a row: Jan."),
    ],
)
def test_a_claim_ends_the_match_and_the_result_says_why(device, button, heading, reason):
    ola = claimed(device, button)
    expect(ola.page.get_by_role("heading", name=heading)).to_be_visible()
    expect(ola.remark).to_contain_text(reason)


@pytest.mark.slow
def test_the_loser_of_a_claim_is_led_to_the_result_once(device):
    expect(claimed(device, "Take the win").page.get_by_text("You win!").first).to_be_visible()
    jan = device("Jan", "/")
    jan.get_by_role("link", name="See how it ended").click()
    wait_until(Match.objects.get().seats.filter(number=0, ready_after=1).exists)
    jan.goto("/")
    expect(jan.get_by_text("See how it ended")).to_have_count(0)


@pytest.mark.slow
def test_a_bot_plays_on_for_a_rival_who_has_run_out_of_time_twice(device):
    ola = claimed(device, "Let a bot finish it")
    ola.wait_for_turn()
    expect(ola.news).not_to_contain_text("Out of time")
