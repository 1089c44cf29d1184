import pytest
from playwright.sync_api import expect

from games.table.load import read_table
from players.models import Player
from tests.support.matches import play_on, player, start_match
from tests.support.site import wait_until

from .table_page import OPENING, TablePage, cards_of, moves_made

pytestmark = pytest.mark.slow


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def by_mouse(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


def by_touch(page, start, end):
    screen = page.context.new_cdp_session(page)
    halfway = [(a + b) / 2 for a, b in zip(start, end, strict=True)]
    for kind, points in (("Start", [start]), ("Move", [halfway]), ("Move", [end]), ("End", [])):
        touches = [{"x": x, "y": y} for x, y in points]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})


@pytest.mark.parametrize("drag", [by_mouse, by_touch])
def test_a_dragged_card_is_played_and_the_card_under_it_chooses_the_capture(device, drag):
    match = start_match("Ala", "Olek", deck=OPENING)
    table = TablePage(device("Ala", has_touch=drag is by_touch)).open(match)
    page, felt = table.page, table.page.locator(".felt").bounding_box()
    bare_felt = (felt["x"] + 12, felt["y"] + felt["height"] / 2)

    drag(page, middle(table.card("QD")), middle(page.locator(".near-seat")))
    drag(page, middle(table.card("4S")), bare_felt)
    assert (table.picked(), moves_made(match)) == ({"4S"}, [])

    drag(page, middle(table.card("4S")), middle(table.card("5H")))
    assert wait_until(lambda: moves_made(match)) == ["4Sx2D+5H"]
    play_on(match, 1)
    table.wait_for_turn()
    page.wait_for_function("() => !document.querySelector('.flying')")
    drag(page, middle(table.card("QD")), bare_felt)
    wait_until(lambda: moves_made(match)[2:] == ["QD"])


def test_with_one_tap_a_deal_takes_thirty_at_most(device):
    match = start_match(player("Ala", one_tap=True), "Olek")
    page, taps = device("Ala"), 1  # the score sheet's
    page.clock.install()
    table = TablePage(page).open(match)
    while (now := read_table(match.code)).turn is not None:
        if now.turn == 1:
            play_on(match, 1)
            continue
        expect(page.locator('.on-turn [data-zone="hand"] > *')).to_have_count(
            now.deal.hands[0].bit_count()
        )
        moves = [cards_of(str(move)) for move in now.deal.legal_moves()]
        for count, card in enumerate(moves[0], start=1):
            page.clock.fast_forward(1000)
            table.tap(card)
            taps += 1
            if sum(set(moves[0][:count]) <= set(move) for move in moves) == 1:
                break
        wait_until(lambda: read_table(match.code).version > now.version)
    assert taps <= 30


def test_a_double_tap_never_plays_two_cards(device):
    match = start_match(
        player("Ala", one_tap=True), bots=["chick"], deck="QD QS KH KC  AS AH 2D 3D  6S 7S 8H 6H"
    )
    page = device("Ala")
    page.clock.install()
    table = TablePage(page).open(match)
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 1)
    spot = table.card("QS").bounding_box()
    spot = (spot["x"] + 8, spot["y"] + 40)
    page.mouse.click(*spot)
    wait_until(lambda: len(moves_made(match)) == 2)
    expect(page.locator('.on-turn [data-zone="hand"] > *')).to_have_count(3)
    assert page.evaluate(
        "([x, y]) => !!document.elementFromPoint(x, y).closest('[data-card]')", spot
    )

    page.mouse.click(*spot)

    assert (table.picked(), len(table.zone("hand"))) == (set(), 3)


def test_one_tap_is_offered_once_after_a_few_deals(device):
    match = start_match("Ala", "Olek", target=30)
    play_on(match, 2 * 48)
    table = TablePage(device("Ala")).open(match)
    expect(table.news).to_be_empty()
    play_on(match, 1)
    expect(table.ready_button).to_be_hidden()
    play_on(match, 47)
    table.news.get_by_role("button", name="No").click()
    wait_until(Player.objects.filter(one_tap_offered=True, one_tap=False).exists)
    expect(table.open(match).news).to_be_empty()


def test_a_card_picked_while_waiting_is_still_picked_when_the_turn_comes(device):
    match = start_match("Ala", player("Olek", one_tap=True), deck=OPENING)
    table = TablePage(device("Olek")).open(match)
    table.tap("KD")
    play_on(match, 1, choose=lambda moves: moves[-1])
    expect(table.prompt).to_contain_text("A pair!")
    assert (table.picked(), len(moves_made(match))) == ({"KD", "KS"}, 1)
