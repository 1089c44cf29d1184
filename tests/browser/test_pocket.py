"""Play with no server. Loopback counts as HTTPS does, and the fixture's origin as plain HTTP."""

import json
import socket
from http.server import SimpleHTTPRequestHandler

import pytest
from django.core.management import call_command
from playwright.sync_api import expect

from games.engine.record_reader import read_record
from games.learning.drills import POSITIONS
from games.learning.lesson import STEPS
from games.learning.progress import progress_of
from games.models import Match
from games.pocket import bundle
from tests.support.matches import player
from tests.support.pocket import (
    CARDS_IN_ZONES,
    SPARROW,
    a_legal_move,
    nearly_over,
    seat_of,
    static_host,
)
from tests.support.site import wait_until

from .access import assert_accessible
from .controls import assert_few_controls
from .pocket_page import PocketPage

PRESET = "?target=1&bot=sparrow"


@pytest.fixture
def export(tmp_path, settings):
    settings.BOT_PAUSE = 0
    return lambda: call_command("export_pocket", tmp_path / "games" / "szpaczki", verbosity=0)


@pytest.mark.slow
def test_a_match_played_with_the_server_off_joins_the_history_once(device, site):
    pocket = PocketPage(page := device()).log_in("Zofia", site.url)
    with page.expect_response("**/offline/family/"):
        page.goto(site.url)
    page.wait_for_function("() => navigator.serviceWorker.controller")
    site.kill()

    page.reload()
    expect(page.get_by_role("heading", name="No connection")).to_be_visible()
    expect(pocket.face("Zofia")).to_have_attribute("aria-pressed", "true")
    page.get_by_text("Names and house rules").click()
    page.get_by_role("spinbutton", name="Points to win").fill("1")
    pocket.start_button.click()
    pocket.step()
    before = pocket.position()
    page.reload()
    assert pocket.position() == before
    pocket.play_to_the_end()
    expect(page.locator(".overlay-rating")).to_contain_text("when the server can be reached")
    record, kept = pocket.record(), page.evaluate("({ ...localStorage })")
    page.goto("about:blank")

    site.start()
    for _as_if_the_answer_was_lost in range(2):
        page.goto(f"{site.url}/history/")
        expect(page.locator(".past-match")).to_contain_text("played offline")
        page.wait_for_function("() => !Object.keys(localStorage).join().includes('unsent')")
        page.goto(f"{site.url}/healthz")
        page.evaluate("kept => Object.assign(localStorage, kept) && null", kept)
    match = Match.objects.get()
    assert page.request.get(f"{site.url}/matches/{match.code}/record.json").json() == record
    call_command("verify_replays")
    page.goto(f"{site.url}/matches/{match.code}/replay/")
    expect(page.locator('[data-zone="hand"] [data-card]')).to_have_count(4)


@pytest.mark.slow
def test_the_exported_folder_plays_under_a_sub_path_with_its_host_gone(device, export, tmp_path):
    export()
    with static_host(tmp_path) as host:
        pocket = PocketPage(page := device()).pack(url := f"{host}/games/szpaczki/")
    page.goto(url + PRESET)
    pocket.start_button.click()
    pocket.play_to_the_end()
    record = read_record(json.dumps(pocket.record()).encode())
    assert record.players == ("Fox", "Sparrow") and record.winner is not None
    page.get_by_role("link", name="Home").click()
    page.get_by_role("link", name="Polski").click()
    expect(page.get_by_text("Gotowe do podróży")).to_be_visible()
    page.goto(url)
    expect(page.get_by_text("Gotowe do podróży")).to_be_visible()


class BadGateway(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.send_error(502)


@pytest.mark.slow
def test_a_proxys_502_and_a_silent_server_both_lead_to_the_pocket(device, site, tmp_path):
    pocket = PocketPage(page := device()).pack(f"{site.url}/pocket/")
    site.kill()
    for down in (
        lambda: static_host(tmp_path, site.port, BadGateway),
        lambda: socket.create_server(("127.0.0.1", site.port)),
    ):
        with down():
            page.goto(f"{site.url}/rules/?a=1")
            expect(pocket.start_button).to_be_visible()
    site.start()
    page.get_by_role("link", name="Try again").click()
    expect(page).to_have_url(f"{site.url}/rules/?a=1")


UPDATE = """async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    const found = new Promise((resolve) => (registration.onupdatefound = resolve));
    await registration.update();
    const worker = registration.installing ?? (await found, registration.installing);
    while (!["activated", "redundant"].includes(worker.state))
        await new Promise((resolve) => (worker.onstatechange = resolve));
    return worker.state;
}"""


@pytest.mark.slow
def test_an_update_arrives_whole_and_after_the_match(device, export, tmp_path, monkeypatch):
    def version():
        return page.locator('script[src$="main.js"]').get_attribute("src").split("/")[0]

    export()
    with static_host(tmp_path) as host:
        pocket = PocketPage(page := device()).pack(f"{host}/games/szpaczki/")
        old, read = version(), bundle._read
        monkeypatch.setattr(bundle, "_read", lambda name: read(name) + b"\n")
        export()
        (missing,) = (each for each in tmp_path.rglob("deck.svg") if old not in each.parts)
        missing.unlink()
        assert page.evaluate(UPDATE) == "redundant"
        page.reload()
        assert version() == old

        before = pocket.resume(nearly_over([seat_of("Ala"), SPARROW])).position()
        export()
        assert page.evaluate(UPDATE) == "activated"
    page.reload()
    assert (version(), pocket.position()) == (old, before)
    pocket.play_to_the_end()
    page.reload()
    assert version() != old
    assert pocket.record()["players"] == ["Ala", "Sparrow"]


@pytest.mark.slow
def test_the_owl_is_fetched_when_it_is_first_picked_and_then_kept(device, site):
    pocket = PocketPage(page := device()).pack(f"{site.url}/pocket/")
    site.kill()
    page.goto(f"{site.url}/pocket/?bot=owl#start")
    pocket.start_button.click()
    expect(page.get_by_text("The Owl is not on this device yet")).to_be_visible()
    site.start()
    page.reload()
    pocket.start_button.click()
    pocket.wait_for_turn()
    site.kill()
    page.reload()
    assert [pocket.step() for _ in range(3)] == ["turn"] * 3
    site.start()


@pytest.mark.slow
def test_the_lesson_and_a_drill_need_no_server(device, site):
    child = player("Staś", parent=player("Mama"))
    pocket = PocketPage(page := device()).log_in(child, site.url).pack(f"{site.url}/pocket/")
    expect(pocket.face("Staś")).to_be_visible()
    site.kill()
    page.get_by_role("link", name="Lesson").click()
    for step in STEPS:
        expect(page.get_by_role("heading", level=1)).to_have_text(str(step.title))
        pocket.play(str(step.goals[0]))
        page.get_by_role("link", name="Onward").click()
    page.get_by_role("link", name="Play with the Chick").click()
    expect(pocket.face("Chick")).to_have_attribute("aria-pressed", "true")

    page.get_by_role("link", name="Drills").click()
    page.locator(".album .next a").click()
    for _ in range(POSITIONS):
        pocket.wait_for_turn()
        pocket.play(a_legal_move(*page.evaluate(CARDS_IN_ZONES)))
        page.get_by_role("button", name="Onward").click()
    page.get_by_role("link", name="Onward").click()
    expect(page.locator(".album .earned strong")).to_have_text(["Robin"])
    assert_accessible(page)

    site.start()
    page.goto(site.url)
    wait_until(lambda: progress_of(child).birds == ["robin"])


@pytest.mark.slow
def test_a_puzzle_is_judged_played_out_and_remembered_with_no_network(device):
    pocket = PocketPage(page := device(path="/pocket/"))
    page.get_by_role("link", name="Puzzles").click()
    pocket.wait_for_turn()
    page.context.set_offline(True)
    puzzles = page.evaluate("JSON.parse(script.textContent).puzzles")
    while len(answers := puzzles.pop(0)["answers"]) == 1:
        page.get_by_role("button", name="Skip").click()

    outcomes = answers[""]["outcomes"]
    pocket.play(next(move for move, each in outcomes.items() if each.get("passes") is False))
    page.get_by_role("button", name="Have another go").click()
    page.get_by_role("button", name="Answer").click()
    expect(pocket.card(answers[""]["shown"]["move"][:2])).to_have_attribute("aria-pressed", "true")
    moves = []
    while asked := answers.get(" ".join(moves)):
        moves.append(asked["shown"]["move"])
        pocket.play(moves[-1])
        if " ".join(moves) in answers:
            expect(pocket.prompt).to_contain_text("Right! Play on.")
    expect(page.get_by_role("dialog", name="Well done!").get_by_role("table")).to_be_visible()
    page.get_by_role("button", name="Onward").click()
    page.context.set_offline(False)
    page.reload()
    expect(page.locator(".level")).to_have_text("Solved 1/24")
    assert_accessible(page)


@pytest.mark.slow
def test_a_refused_match_says_why_and_a_logout_warns_and_leaves_nothing(device, site):
    mama = player("Mirosława")
    seats = [seat_of(player("Zbyszko", parent=mama)), SPARROW]
    pocket = PocketPage(page := device()).log_in(mama, site.url).pack(f"{site.url}/pocket/")
    expect(pocket.face("Zbyszko")).to_be_visible()
    player("Zbyszko").delete()
    pocket.resume(nearly_over(seats, mama.pk)).play_to_the_end()
    page.get_by_role("link", name="Home").click()
    expect(page.locator(".unsent")).to_contain_text("None of its players")
    assert_accessible(page)

    other_tab = page.context.new_page()
    other_tab.goto(f"{site.url}/learning/")
    other_tab.locator(".menu summary").click()
    with other_tab.expect_event("dialog") as warning:
        other_tab.once("dialog", lambda dialog: dialog.dismiss())
        other_tab.get_by_role("button", name="Log out").click()
    assert "throws it away" in warning.value.message
    assert "Zbyszko" in pocket.all_that_is_stored()

    other_tab.reload()
    other_tab.once("dialog", lambda dialog: dialog.accept())
    other_tab.locator(".menu summary").click()
    other_tab.get_by_role("button", name="Log out").click()
    expect(pocket.face("Fox")).to_be_visible()
    left = pocket.all_that_is_stored() + page.content()
    assert "Mirosława" not in left and "Zbyszko" not in left
    assert not Match.objects.exists()


@pytest.mark.slow
def test_a_family_shares_the_device_each_with_their_own_help(device):
    mama = player("Mama", large_numbers=False)
    child = player("Staś", parent=mama, large_numbers=True)
    pocket = PocketPage(page := device(mama, "/pocket/"))
    expect(page.get_by_text("works only while it stays open").first).to_be_visible()
    for name in ("Staś", "Sparrow", "Starling"):
        pocket.face(name).click()
    expect(page.get_by_text("Four can play at most")).to_be_visible()
    assert_few_controls(page, 12, within='[data-screen="start"]')

    pocket.resume(nearly_over([seat_of(child), seat_of(mama), seat_of("<b>Jan")], mama.pk))
    expect(page.locator(".pass-device")).to_contain_text("Staś plays")
    assert pocket.zone("hand") == set()
    expect(page.locator("html[data-large-numbers]")).to_have_count(1)
    assert [pocket.step(), pocket.step()] == ["covered", "turn"]
    expect(page.locator("html[data-large-numbers]")).to_have_count(0)
    pocket.play_to_the_end()
    expect(page.get_by_text("This match is in your history.")).to_be_visible()
    assert_accessible(page)
    assert [seat.player or seat.label for seat in Match.objects.get().seats.all()] == [
        *(child, mama, "<b>Jan")
    ]


@pytest.mark.slow
def test_two_tabs_play_one_match(device):
    first = PocketPage(device(path=f"/pocket/{PRESET}"))
    first.start_button.click()
    first.wait_for_turn()
    second = PocketPage(first.page.context.new_page())
    second.page.goto("/pocket/")
    for mover, other in ((first, second), (second, first)):
        before = mover.position()
        assert other.position() == before
        mover.step()
        other.page.wait_for_function(
            "n => document.querySelectorAll('.on-turn [data-zone=hand] [data-card]').length === n",
            arg=len(before[0]) - 1,
        )


REFUSED = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('no'); } })"
FULL = "Storage.prototype.setItem = () => { throw new Error('full'); }"


@pytest.mark.parametrize("storage", [REFUSED, FULL], ids=["refused", "full"])
@pytest.mark.slow
def test_with_no_storage_and_no_network_an_open_page_plays_and_says_so(device, storage):
    pocket = PocketPage(page := device())
    page.add_init_script(storage)
    page.goto(f"/pocket/{PRESET}", wait_until="networkidle")
    page.context.set_offline(True)
    pocket.start_button.click()
    assert [pocket.step(), pocket.step()] == ["turn", "turn"]
    expect(page.locator(".news")).to_contain_text("will not be kept")
    pocket.choose_from_menu("Resign")
    page.get_by_role("button", name="Resign").click()
    expect(pocket.start_button).to_be_visible()
    expect(page.get_by_role("link", name="Play on")).to_be_hidden()


@pytest.mark.slow
def test_a_wrong_move_that_no_fact_explains_is_played_out_with_no_network(device):
    pocket = PocketPage(page := device(path="/pocket/puzzles.en.html"))
    pocket.wait_for_turn()
    page.context.set_offline(True)
    for puzzle in page.evaluate("JSON.parse(script.textContent).puzzles"):
        outcomes = puzzle["answers"][""]["outcomes"].items()
        if wrong := [move for move, each in outcomes if each.get("lines") and not each["passes"]]:
            break
        page.get_by_role("button", name="Skip").click()

    pocket.play(wrong[0])
    page.get_by_role("button", name="See what follows").click()
    ending = dict(outcomes)[wrong[0]]["lines"]["lines"][0]["ending"]
    lines = page.get_by_role("dialog", name="What follows each move")
    expect(lines).to_contain_text(ending, timeout=30_000)
