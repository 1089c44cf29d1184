import re

from django.core.management import call_command

from games.models import Match
from tests.support.matches import session_of
from tests.support.pocket import CARDS_IN_ZONES, WHAT_NOW, a_legal_move, static_host


def play_to_the_end(window):
    def ask(function):
        return window.retry(lambda: window.driver.execute_script(f"return ({function})()"))

    window.tap('[data-action="start"]')
    while (now := ask(WHAT_NOW)) != "over":
        if now == "sheet":
            window.tap('[data-action="ready"]')
        else:
            window.play(a_legal_move(*ask(CARDS_IN_ZONES)))


def test_a_match_played_with_the_server_off_joins_the_history(window, site):
    window.log_in(site.url, session_of("Zofia"))
    window.driver.get(f"{site.url}/pocket/")
    window.find('[data-readiness="ready"]', seconds=60)
    window.find('[data-person="Zofia"]')
    site.kill()
    window.driver.get(site.url)
    window.find(".unreachable")
    window.driver.get(f"{site.url}/pocket/?target=1&bot=sparrow")
    play_to_the_end(window)
    site.start()
    window.find(".overlay-replay")
    assert Match.objects.get().seats.first().player.username == "Zofia"
    call_command("verify_replays")


def test_the_exported_folder_keeps_the_owl_and_plays_with_its_host_gone(window, tmp_path, settings):
    settings.BOT_PAUSE = 0
    call_command("export_pocket", tmp_path / "cards")
    with static_host(tmp_path) as host:
        window.driver.get(url := f"{host}/cards/?target=1&bot=owl")
        window.find('[data-readiness="ready"]', seconds=60)
        window.tap('[data-action="start"]')
        window.find(".on-turn")
        window.driver.execute_script("localStorage.clear()")
    window.driver.get(url)
    play_to_the_end(window)
    # The pocket shuffles for itself, so either may win.
    assert re.match("You win!|Owl wins!", window.find(".score-overlay").text)
