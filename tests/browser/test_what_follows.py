import pytest
from playwright.sync_api import expect

from tests.replay.helpers import decision, store_review
from tests.support.puzzles import match_through, wrong_with_no_fact

from .access import assert_accessible
from .table_page import TablePage, cards_of


def watch_both_lines(page, ending):
    lines = page.get_by_role("dialog", name="What follows each move")
    for name in ("Weaker", "Better"):
        (button := lines.get_by_role("button", name=name)).click()
        score = button.locator("b").text_content()
        expect(lines.locator(".prompt")).to_contain_text(f"{ending} {score}.")
        expect(lines.locator('[data-zone="hand"] [data-card]')).to_have_count(0)
    assert_accessible(page)
    page.keyboard.press("Escape")
    expect(page.locator(".board")).to_have_count(1)


def test_a_wrong_answer_with_no_short_reason_is_played_out_and_tried_again(device):
    puzzle, move = wrong_with_no_fact("think_ahead")
    table = TablePage(page := device("Ola", f"/puzzles/{puzzle.id}/"))
    table.play(str(move))
    page.get_by_role("button", name="See what follows").click()
    watch_both_lines(page, "Expected points:")
    page.get_by_role("button", name="Have another go").click()
    expect(table.card(cards_of(str(move))[0])).to_be_visible()
    table.play(puzzle.solutions[0])
    expect(page.get_by_role("dialog", name="That is it.")).to_be_visible()


@pytest.mark.slow
def test_the_review_of_a_match_leads_to_what_follows_a_mistake(device):
    puzzle, move = wrong_with_no_fact("endgame")
    match, play = match_through(puzzle, move), len(puzzle.deal().moves) + 1
    mistake = decision({puzzle.solutions[0]: 2, str(move): 1}, str(move), "mistake", play)
    store_review(match.deals.get(), mistake | {"reason": {"key": "better_group", "details": {}}})
    page = device("Ola", f"/matches/{match.code}/review/")
    page.get_by_role("link", name="See what follows").click()
    watch_both_lines(page, "The deal ends at")
    page.get_by_role("button", name="What follows?").click()
    expect(page.locator(".board")).to_have_count(2)
