"""The pocket at a kitchen table: the score pad, the helper and the printed sheet."""

import re

import pytest
from playwright.sync_api import expect

from .access import assert_accessible


@pytest.mark.slow
def test_the_pad_keeps_the_score_refuses_what_cannot_be_and_undoes(device):
    page = device(path="/pocket/#pad")
    news, totals = page.locator(".pad-news"), page.locator(".race-lane > b")

    def score(*names):
        for point, name in zip(page.locator("[data-point]").all(), names, strict=False):
            point.get_by_role("button", name=name).click()
        page.get_by_role("button", name="Add the points").click()

    for field, name in zip(
        page.locator(".new-pad .names input").all(), ("Ala", "Jan"), strict=True
    ):
        field.fill(name)
    page.get_by_role("spinbutton", name="Points to win").fill("3")
    page.get_by_role("button", name="Keep the score").click()
    second_dealer = "Jan" if "Ala" in news.inner_text() else "Ala"
    # Two players cannot halve 13 clubs.
    expect(page.get_by_role("button", name="A tie")).to_have_count(1)
    score("Ala", "Ala")
    expect(page.get_by_text("Mark all four points first.")).to_be_visible()
    score("Ala", "Ala", "Jan", "A tie")
    page.reload()
    expect(news).to_have_text(f"Deal 2. {second_dealer} deals.")
    expect(totals).to_have_text(["2", "1"])
    assert_accessible(page)

    page.get_by_role("button", name="Count").first.click()
    page.get_by_role("textbox", name="Ala").fill("6")
    page.get_by_role("textbox", name="Jan").fill("6")
    page.get_by_role("button", name="Counted").click()
    expect(page.get_by_text("That makes 12, and the deck has 13.")).to_be_visible()
    page.get_by_role("button", name="One more for: Jan").click()
    page.get_by_role("button", name="Counted").click()
    expect(page.locator('[data-point] [aria-pressed="true"]')).to_have_text("Jan")

    score("Ala", "Jan", "Jan", "A tie")
    expect(news).to_contain_text("one more deal")
    page.get_by_role("button", name="Undo the last deal").click()
    score("Jan")
    expect(news).to_have_text("Jan wins!")
    expect(totals).to_have_text(["2", "4"])


def test_the_helper_says_what_a_card_takes(device):
    page = device(path="/pocket/#helper")
    answer = page.locator(".helper-answer")
    for cards, words, rows in (
        (["4 of spades", "2 of diamonds", "5 of hearts", "7 of clubs"], "Choices: 2", 2),
        (["Jack of hearts", "Jack of spades", "4 of hearts"], "a Jack takes one Jack", 1),
        (["King of hearts", "Queen of clubs"], "It takes nothing", 1),
    ):
        page.get_by_role("button", name="Start again").click()
        for card in cards:
            page.get_by_role("button", name=card).click()
        expect(answer).to_contain_text(words)
        expect(answer.locator(".take")).to_have_count(rows)
    assert_accessible(page)


@pytest.mark.parametrize("language", ["pl", "en"])
def test_the_rules_and_the_score_sheet_fill_the_two_sides_of_one_sheet(device, language):
    pdf = device(path=f"/pocket/sheet.{language}.html").pdf(prefer_css_page_size=True)
    assert re.findall(rb"/MediaBox \[0 0 (\d+)\S* (\d+)", pdf) == [(b"594", b"841")] * 2
