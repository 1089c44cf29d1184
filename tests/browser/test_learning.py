import pytest
from playwright.sync_api import expect

from games.engine import parse_move
from games.learning.lesson import STEPS
from games.models import Match

from .access import assert_accessible
from .table_page import TablePage

FITS = """() => [...document.querySelectorAll("h1, a, button")].every((element) => {
  const box = element.getBoundingClientRect();
  return box.top >= 0 && box.bottom <= innerHeight && box.right <= innerWidth;
}) && document.documentElement.scrollHeight <= innerHeight"""
ON_ONE_LINE = """all => all.every((element) =>
  element.offsetHeight < 2 * parseFloat(getComputedStyle(element).fontSize))"""


def follow_the_finger(page):
    """Taps whatever is pointed at, as a child would, and ends with a double tap on Play."""
    while card := (button := page.locator("button:has(.finger)")).get_attribute("data-card"):
        button.click()
        expect(button).not_to_have_attribute("data-card", card)
    button.dblclick()
    # A tap on the table hurries the flying cards.
    page.locator(".felt").dispatch_event("click")


@pytest.mark.slow
def test_a_child_who_follows_the_finger_finishes_and_starts_a_match(device):
    page = device("Łucja", "/learn/", locale="pl")
    for number in range(1, len(STEPS) + 1):
        expect(page.get_by_role("img", name=f"Krok {number} z")).to_be_visible()
        expect(page.locator(".finger")).to_be_visible()
        assert page.evaluate(FITS), number
        if number == 3:
            # The finger also leads back from a wrong pick.
            TablePage(page).tap("3H", "8S")
        follow_the_finger(page)
        expect(page.get_by_role("dialog", name="Brawo!")).to_be_visible()
        assert page.evaluate(FITS), number
        assert page.locator(".race-gain").evaluate_all(ON_ONE_LINE)
        page.get_by_role("link", name="Dalej").click()

    play = page.get_by_role("button", name="Zagraj z Pisklęciem")
    expect(play).to_be_in_viewport(ratio=1)
    play.click()
    expect(page.locator('[data-match] [data-zone="hand"] [data-card]')).to_have_count(4)
    match = Match.objects.get()
    assert (match.target, [seat.bot for seat in match.seats.all()]) == (5, ["", "chick"])


def test_a_miss_by_keyboard_gets_a_reason_and_another_go(device):
    page = device(path="/learn/")
    table = TablePage(page)

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    expect(table.card("4S")).to_be_visible()
    press("Tab", "Tab", "Tab", "Tab", "ArrowRight", "Enter", "ArrowDown", "Enter")
    verdict = page.get_by_role("dialog", name="Nearly!")
    expect(verdict).to_have_accessible_description(STEPS[0].comment_on(parse_move("9H")))
    assert "9H" in table.zone("table")

    press("Enter")
    expect(table.card("4S")).to_be_focused()
    assert table.zone("hand") == {"4S", "9H"}
    press("Enter", "ArrowDown", "Enter")
    expect(page.get_by_role("link", name="Onward")).to_be_focused()
    press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Nothing fits?")


def test_the_rules_and_the_lesson_are_accessible_to_a_visitor(device):
    page = device(path=f"/learn/{len(STEPS)}/")
    expect(page.locator(".finger")).to_be_visible()
    assert_accessible(page)
    follow_the_finger(page)
    expect(page.get_by_role("row", name="most cards")).to_contain_text("29")
    assert_accessible(page)
    for path in ("/learn/done/", "/rules/"):
        page.goto(path)
        assert_accessible(page)
