"""A small phone, in Polish, with the browser's text at twice its usual size."""

import pytest

from games.lobby import services as lobby
from tests.support.matches import finished_match, play_on, player, start_match

from .access import assert_legible
from .table_page import OPENING, TablePage

pytestmark = pytest.mark.slow


@pytest.fixture
def phone(device):
    def make(who=None, font=32):
        page = device(who, locale="pl")
        sizes = {"fontSizes": {"standard": font, "fixed": font}}
        page.context.new_cdp_session(page).send("Page.setFontSizes", sizes)
        return page

    return make


def test_every_ordinary_page_fits(phone):
    mama, babcia = player("Mama"), player("Prababcia Konstantynopolitańczykowianka")
    child, past = player("Staś", parent=mama), finished_match(mama, babcia)
    start_match(mama, babcia, bots=["owl"], deck="")
    room, theirs = (
        lobby.create_match(mama, 4, ["chick"]),
        lobby.create_match(babcia, 2, listed=True),
    )
    lobby.invite(theirs.pk, babcia, mama.pk)
    public = "/ /rules/ /learn/ /learn/done/ /privacy/ /nowhere/ /accounts/login/ /accounts/signup/"
    own = (
        "/accounts/devices/ /accounts/family/people/ /accounts/notifications/ /challenge/ "
        "/drills/ /drills/4/ /puzzles/ /daily/ "
        "/ /history/ /leaderboard/ /matches/new/ /matches/upload/ /accounts/settings/ "
        f"/accounts/delete/ /accounts/family/ /accounts/family/{child.pk}/ /players/{mama.pk}/ "
        f"/matches/{room.code}/ /matches/{theirs.code}/ /matches/{past.code}/replay/"
    )
    for who, paths in ((None, f"{public} /matches/{room.code}/"), (mama, own)):
        page = phone(who)
        for path in paths.split():
            page.goto(path)
            assert page.evaluate("getComputedStyle(document.body).fontSize") == "32px"
            assert_legible(page)


def test_the_tables_words_grow_and_its_cards_stay_large_enough(phone):
    match = start_match("Ala", "Olek", "Ewa", "Jan", deck=OPENING)
    usual, large = (TablePage(phone("Ala", font)).open(match) for font in (16, 32))
    for words in (".prompt-words > span", ".seat-name"):
        sizes = [each.page.locator(words).first.bounding_box()["height"] for each in (usual, large)]
        assert sizes[1] > 1.25 * sizes[0]
    assert all(
        card.bounding_box()["width"] >= 44 for card in large.page.locator("[data-card]").all()
    )
    assert_legible(large.page)

    play_on(match, 48)
    large.ready_button.wait_for()
    assert_legible(large.page)
