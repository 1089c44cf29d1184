"""Pages that were opened before something changed, and the addresses that they lead to."""

import pytest
from django.test import Client

from games.lobby import services as lobby
from szpaczki_site import views
from tests.support.matches import player, start_match
from tests.support.pages import fields_of
from tests.support.people import PASSWORD

pytestmark = pytest.mark.django_db


@pytest.fixture
def browser():
    return Client(enforce_csrf_checks=True)


def log_in(browser, tab):
    return browser.post("/accounts/login/", tab | {"username": "Mama", "password": PASSWORD})


def test_a_second_login_tab_goes_on_to_where_it_was_going(browser):
    player("Mama")
    first, second = (fields_of(browser.get("/accounts/login/?next=/rules/")) for _ in range(2))
    log_in(browser, first)
    assert log_in(browser, second).url == "/rules/"
    assert "You are logged in already: Mama" in browser.get("/rules/").text


def test_any_other_form_from_before_a_login_does_nothing_and_offers_its_page_again(browser):
    player("Mama")
    old = fields_of(browser.get("/accounts/login/"))
    log_in(browser, old)
    page = "http://testserver/matches/new/"
    answer = browser.post("/matches/new/", old | {"seats": 2}, headers={"Referer": page})
    assert (answer.status_code, f'href="{page}"' in answer.text) == (403, True)


def test_the_language_switch_leads_to_a_page_from_whatever_a_post_has_shown(client_of):
    child, full = player("Staś", parent=player("Mama")), start_match("Ala", "Olek")
    mama = client_of("Mama")
    for path in (f"/accounts/family/{child.pk}/code/", f"/matches/{full.code}/join/"):
        switch = fields_of(mama.post(path), "/accounts/language/") | {"language": "pl"}
        page = mama.post("/accounts/language/", switch, follow=True)
        assert (page.status_code, page.request["PATH_INFO"]) == (200, path.rsplit("/", 2)[0] + "/")


def test_a_button_reached_by_get_leads_back_and_does_nothing(client_of):
    room, ala = lobby.create_match(player("Olek"), 2), client_of("Ala")
    assert ala.get(f"/matches/{room.code}/join/").url == room.get_absolute_url()
    assert ala.get("/accounts/logout/", follow=True).context["user"].username == "Ala"
    assert room.seats.count() == 1


@pytest.mark.parametrize("path", ["/accounts/settings/", "/accounts/family/", "/leaderboard/"])
def test_no_browser_may_keep_a_players_page(client_of, path):
    assert "no-store" in client_of("Ala").get(path).headers["Cache-Control"]


def test_behind_a_tls_proxy_that_nobody_declared_the_log_names_the_setting(browser, caplog):
    views._warn_of_proxy.cache_clear()
    form = fields_of(browser.get("/accounts/login/"))
    answer = browser.post("/accounts/login/", form, headers={"Origin": "https://testserver"})
    assert "SZPACZKI_PUBLIC_URL" in answer.text
    assert "SZPACZKI_PUBLIC_URL" in caplog.text
