import re

import pytest
from playwright.sync_api import expect

from games.engine.cards import NAMES, names_in
from games.models import Play, Review
from games.table.rebuild import finished_deals
from tests.replay.helpers import decision, imported, replay_url, store_review
from tests.support.matches import play_on, start_match

from .access import assert_accessible
from .table_page import OPENING, TablePage

DESKTOP = (1280, 720)

# Steps through a whole deal, noting the cards in each zone, each open hand and each pile's size.
WATCH_A_DEAL = """() => Array.from({ length: 49 }, () => {
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const cardsIn = (root) =>
    all(".card-face use", root).map((use) => use.href.baseVal.split("#")[1]).sort();
  const seats = all("[data-seat]").sort((a, b) => a.dataset.seat - b.dataset.seat);
  const zone = (name) => document.querySelector(`[data-zone="${name}"]`);
  const seen = {
    table: cardsIn(zone("table")),
    hands: seats.map((seat) => cardsIn(seat.querySelector(".seat-hand") ?? zone("hand"))),
    piles: seats.map((seat) => Number(seat.querySelector(".seat-pile").textContent)),
  };
  document.querySelector('.transport [data-do="forward"]').click();
  return seen;
})"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def expect_moment(page, deal, play):
    expect(page).to_have_url(re.compile(rf"\?deal={deal}&play={play}&"))


@pytest.fixture
def match(site):
    """Two finished deals. Ola opens the first by taking the 7♣ with the 4♠."""
    match = start_match("Ola", "Jan", deck=OPENING)
    play_on(match, 1, choose=lambda moves: next(m for m in moves if str(m) == "4Sx7C"))
    play_on(match, 95)
    return match


@pytest.mark.slow
def test_every_frame_is_the_engines_and_stepping_asks_the_server_nothing(device):
    match = imported("four-players-to-five")
    page = device("Ola", f"{replay_url(match)}?seat=2", DESKTOP)
    page.wait_for_load_state("networkidle")
    requests = []
    page.on("request", lambda request: "favicon" in request.url or requests.append(request.url))

    assert page.evaluate(WATCH_A_DEAL) == [
        {
            "table": sorted(names_in(moment.table)),
            "hands": [sorted(names_in(hand)) for hand in moment.hands],
            "piles": [pile.bit_count() for pile in moment.piles],
        }
        for moment in next(finished_deals(match)).moments
    ]
    expect(page.get_by_role("heading", name="The score of deal 1")).to_be_visible()
    button(page, "Step forward").click()
    expect_moment(page, 2, 0)
    assert requests == []


@pytest.mark.slow
def test_keys_slider_list_and_jumps_reach_any_moment_and_the_address_keeps_it(device, match):
    page = device("Jan", f"{replay_url(match)}?deal=99&play=-3&seat=x&hands=%00", DESKTOP)
    table, (first, second) = TablePage(page), finished_deals(match)
    assert table.zone("hand") == set(names_in(second.moments[0].hands[1]))

    for key, play in [("ArrowLeft", "score"), ("Home", 0), ("ArrowRight", 1), ("End", "score")]:
        page.keyboard.press(key)
        expect_moment(page, 1, play)
    page.get_by_role("slider").fill("20")
    expect_moment(page, 1, 20)
    page.get_by_role("button", name="Ola plays: 4 of spades, and takes: 7 of clubs.").click()
    expect_moment(page, 1, 1)
    page.get_by_role("combobox").select_option("Deal 2")
    expect_moment(page, 2, 0)

    button(page, "Score").click()
    button(page, "Go to the capture: 10 of diamonds").first.click()
    play = next(t.play_number for t in first.moments[-1].tricks if t.cards >> NAMES.index("TD") & 1)
    expect_moment(page, 1, play)

    page.locator(".seat-choice").get_by_role("button", name="Ola").click()
    expect(page.locator(".seat-hand.open")).to_have_count(0)
    button(page, "Show every hand").click()
    expect(page).to_have_url(re.compile("seat=0&hands=open"))
    page.reload()
    expect(page.locator(".seat-hand.open")).to_have_count(1)
    assert table.zone("hand") == set(names_in(first.moments[play].hands[0]))
    assert_accessible(page)


@pytest.mark.slow
def test_it_plays_by_itself_into_the_next_deal_until_the_viewer_steps_in(device, match):
    page = device("Ola", f"{replay_url(match)}?play=47")
    run = button(page, "Play by itself")
    button(page, "Speed: 1×").click()
    button(page, "Speed: 2×").click()
    run.click()
    expect(page).to_have_url(re.compile("deal=2"))
    expect(run).to_have_attribute("aria-pressed", "true")
    button(page, "To the end of the deal").click()
    expect(run).to_have_attribute("aria-pressed", "false")
    expect(page.locator(".deal-end").get_by_role("link", name="Go to the table")).to_be_visible()
    assert_accessible(page)


@pytest.mark.slow
def test_on_a_phone_swipes_step_and_the_list_says_what_a_bot_or_the_clock_played(device, match):
    plays = Play.objects.filter(deal__match=match, deal__number=1)
    plays.filter(number=2).update(made_by=Play.By.CLOCK)
    plays.filter(number=4).update(made_by=Play.By.STAND_IN)
    page = device("Ola", f"{replay_url(match)}?play=1", has_touch=True)
    screen = page.context.new_cdp_session(page)

    def swipe(start, end):
        for kind, places in [("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])]:
            points = [{"x": x, "y": 250} for x in places]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    swipe(250, 100)
    expect(page.locator(".last-play")).to_contain_text("time ran out")
    swipe(100, 250)
    expect_moment(page, 1, 1)
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")

    button(page, "Plays").click()
    expect(page.locator(".board")).to_be_hidden()
    assert_accessible(page)
    page.locator(".play-row", has_text="a bot standing in").click()
    expect(page.locator(".board")).to_be_visible()
    expect_moment(page, 1, 4)


@pytest.mark.slow
def test_a_review_goes_from_the_request_to_its_result(device, match):
    page = device("Ola", f"{replay_url(match)}?play=score", DESKTOP)
    button(page, "Luck or good play?").click()
    page.context.set_offline(True)
    button(page, "Review this deal").click()
    expect(page.get_by_role("alert")).to_contain_text("No connection")
    page.context.set_offline(False)
    button(page, "Review this deal").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.reload()
    button(page, "Review").click()
    expect(page.locator(".review-summary")).to_be_visible(timeout=60_000)

    result = Review.objects.get(deal__number=1, seat=0).result
    marked = [each for each in result["decisions"] if each["mark"]]
    expect(page.locator('[data-figure="points"]')).to_have_text(str(result["points"]))
    expect(page.locator(".marked")).to_have_count(len(marked))
    expect(page.locator(".slider-marks .mark")).to_have_count(len(marked))
    expect(page.locator(".option")).to_have_count(sum(len(d["moves"]) for d in result["decisions"]))
    page.get_by_text("Every decision, in expected points").click()
    assert_accessible(page)


def test_a_mistake_shows_the_better_move_and_can_be_tried_again(device, match):
    expected = {"4Sx2D+5H": 2.5, "9Hx2D": 2.4, "4Sx7C": 2.0, "JCx2D+5H+7C": 1.5, "QD": 1.0}
    store_review(match.deals.first(), decision(expected, "4Sx7C", "mistake"))
    page = device("Ola", f"{replay_url(match)}?play=1&hands=open")
    table, coach = TablePage(page), page.locator(".coach-words")

    button(page, "A mistake. Take a closer look").click()
    expect(coach).to_contain_text("That left the 10♦ to any ace.")
    expect(page.locator(".seat-hand.open")).to_have_count(0)
    assert table.picked() == {"4S", "7C"}
    button(page, "Better 2.50").click()
    assert table.picked() == {"4S", "2D", "5H"}
    expect(coach).to_contain_text("This wins more cards, and the most cards earn a point.")

    button(page, "Try it").click()
    assert table.picked() == set()
    for cards, verdict in [
        (["QD"], "There is a stronger move. Look again! Expected points: 1.00."),
        (["9H"], "about as strong as the best"),
        (["4S", "5H", "2D"], "That is the best move!"),
    ]:
        table.tap(*cards)
        table.play_button.click()
        expect(coach).to_contain_text(verdict)
        assert bool(table.picked()) == ("Look again" not in verdict)
    assert_accessible(page)

    button(page, "Back to the replay").click()
    expect(button(page, "Step forward")).to_be_focused()
    button(page, "Plays").click()
    expect(page.locator(".play-list").get_by_role("img", name="A mistake")).to_have_count(1)
