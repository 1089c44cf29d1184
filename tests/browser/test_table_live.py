import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.table.load import read_table
from games.table.state import GONE_AFTER
from tests.support.matches import finished_match, play_on, start_match

from .table_page import OPENING, Line, TablePage, moves_made


@pytest.fixture
def match(site):
    return start_match("Ala", "Olek", deck=OPENING)


@pytest.fixture
def wired(device, match):
    """Ala's table, with the page's clock and its line in the test's hands."""
    page = device("Ala")
    page.clock.install()
    line = Line(page)
    return TablePage(page).open(match), line


@pytest.mark.parametrize("lost", ["sends", "delivers"])
def test_a_move_tapped_as_the_line_drops_is_played_once(wired, match, lost):
    table, line = wired
    setattr(line, lost, False)
    table.tap("9H")
    table.play_button.click()
    line.cut()
    expect(table.notice).to_contain_text("No connection")
    expect(table.prompt).to_contain_text("waiting for the connection")

    line.mend()
    expect(table.notice).to_have_text("Your move was played.")
    assert moves_made(match) == ["9Hx2D"]


def test_a_move_that_another_device_forestalled_is_said_to_be_lost(wired, person, match):
    table, line = wired
    line.cut()
    table.tap("9H")
    table.play_button.click()
    person("Ala").sit(match.code).play("QD")

    line.mend()
    expect(table.notice).to_contain_text("was not played")
    assert moves_made(match) == ["QD"]
    assert "9H" in table.zone("hand")


def test_a_socket_that_is_silently_dead_is_replaced(wired, match):
    table, line = wired
    line.delivers = False
    play_on(match, 1)
    table.page.clock.run_for(20_000)
    expect(table.notice).to_contain_text("No connection")

    line.delivers = True
    table.page.clock.run_for(20_000)
    expect(table.prompt).to_contain_text("Olek to play")
    expect(table.notice).to_be_empty()


def test_a_player_whose_login_has_ended_is_led_to_log_in(wired):
    table, line = wired
    table.page.context.clear_cookies()
    line.cut()
    table.page.clock.run_for(60_000)
    table.page.wait_for_url("**/accounts/login/**")


def test_a_bot_can_stand_in_for_a_player_who_has_gone(device, match):
    match.seats.update(left_at=timezone.now() - GONE_AFTER)
    table = TablePage(device("Ala")).open(match)
    stand_in = table.page.get_by_role("button", name="Let a bot stand in")
    expect(table.page.get_by_role("img", name="Away")).to_be_visible()
    expect(stand_in).to_be_hidden()

    table.play("QD")
    stand_in.click()
    table.wait_for_turn()
    expect(table.page.get_by_role("img", name="A bot is standing in.")).to_be_visible()


def test_a_match_is_paused_resumed_and_resigned(device, site):
    play_on(match := start_match("Ala", "Olek", turn_seconds=600), 50)
    ala, olek = (TablePage(device(name)).open(match) for name in ("Ala", "Olek"))
    expect(ala.page.get_by_role("timer")).to_contain_text(":")

    ala.choose_from_menu("Pause")
    expect(olek.page.get_by_role("heading", name="The match is paused")).to_be_visible()
    expect(olek.page.get_by_text("Ala is taking a break.")).to_be_visible()
    expect(olek.page.locator(".race-name")).to_have_text(["Ala", "Olek"])
    olek.page.get_by_role("button", name="Play on").click()
    expect(ala.play_button).to_be_visible()

    ala.choose_from_menu("Resign")
    assert read_table(match.code).status == "playing"
    ala.page.get_by_role("button", name="Resign").click()
    expect(olek.page.get_by_role("heading", name="You win!")).to_be_visible()
    expect(ala.page.get_by_role("heading", name="Olek wins!")).to_be_visible()
    expect(ala.page.get_by_role("button", name="Rematch")).to_be_visible()


def test_a_rematch_leads_those_who_do_not_decline_and_spectators_get_a_link(device, person):
    match = finished_match("Ala", "Olek", "Ewa")
    olek, ewa, spectator = (device(name) for name in ("Olek", "Ewa", "Jan"))
    for page in (olek, ewa, spectator):
        page.clock.install()
        TablePage(page).open(match)
    rematch = person("Ala").submit(f"{match.get_absolute_url()}rematch/")

    ewa.get_by_role("button", name="Not now").click()
    for page in (ewa, olek):
        expect(page.locator(".rematch-offer")).to_contain_text("A rematch!")
        page.clock.run_for(8_000)
    olek.wait_for_url(rematch)
    assert match.code in ewa.url
    link = spectator.get_by_role("link", name="Watch the rematch")
    expect(link).to_have_attribute("href", rematch)


def test_a_rematch_offered_again_leads_the_others_again(device, person):
    match, ala = finished_match("Ala", "Olek"), person("Ala")
    olek = device("Olek")
    olek.clock.install()
    TablePage(olek).open(match)
    first = ala.submit(f"{match.get_absolute_url()}rematch/")
    olek.get_by_role("button", name="Not now").click()
    ala.submit(f"{first}leave/")
    ala.submit(f"{match.get_absolute_url()}rematch/")
    expect(olek.locator(".rematch-offer")).to_be_visible()


def test_a_spectator_sees_the_table_and_no_hand(device, match):
    table = TablePage(device("Jan", size=(1920, 1080))).open(match)
    assert table.cards("[data-card]") == {"2D", "5H", "7C", "KS"}
    expect(table.play_button).to_be_hidden()
    expect(table.page.get_by_role("img", name="In hand: 4 cards")).to_have_count(2)
