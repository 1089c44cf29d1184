"""axe on the ordinary pages, full of things to show, on a phone."""

import pytest

from games.lobby import services as lobby
from tests.support.matches import finished_match, player, start_match

from .access import assert_accessible

pytestmark = pytest.mark.slow

LONG_NAME = "Prababcia Konstantynopolitańczykowianka"


def test_a_visitors_pages_are_accessible(device):
    room = lobby.create_match(player(LONG_NAME), seats=2)
    page = device(locale="pl")
    accounts = (f"/accounts/{name}/" for name in ("signup", "code", "reset", "reset/a/b"))
    for path in ("/", "/privacy/", "/nowhere/", room.get_absolute_url(), *accounts):
        page.goto(path)
        assert_accessible(page)
    page.goto("/accounts/login/")
    page.locator("#id_username").fill("Nikt"), page.locator("#id_password").fill("wrong")
    page.keyboard.press("Enter")
    page.get_by_role("alert").wait_for()
    assert_accessible(page)


def test_a_parents_pages_are_accessible(device):
    mama, guest = player(LONG_NAME), player("Babcia")
    child = player("Staś", parent=mama)
    finished_match(mama, guest), start_match(mama, guest, bots=["owl"], deck="")
    room, theirs = lobby.create_match(mama, 4, ["chick"]), lobby.create_match(guest, 2, listed=True)
    lobby.invite(theirs.pk, guest, mama.pk), lobby.invite(room.pk, mama, child.pk)
    theirs.approvals.create(child=child)
    page = device(mama, locale="pl")
    own = (
        f"/accounts/{name}/"
        for name in ["settings", "password", "delete", "family", "family/people", "devices"]
    )
    childs = (f"/accounts/family/{child.pk}/{name}" for name in ("grow-up/", "delete/", ""))
    rooms = (match.get_absolute_url() for match in (room, theirs))
    for path in ("/", "/matches/new/", "/matches/upload/", *rooms, *own, *childs):
        page.goto(path)
        assert_accessible(page)
    page.get_by_role("button", name="Zaloguj urządzenie").click()
    page.locator(".qr").wait_for()
    assert_accessible(page)
