"""The server as a parent meets it: starting, stopping, and what it says when it cannot."""

import re
import signal
import socket
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.support.docs import run_documented
from tests.support.parts import free_port, is_listening
from tests.support.people import PASSWORD, Person, play_until
from tests.support.site import ROOT, Site, is_alive, seeded_site, wait_until

pytestmark = pytest.mark.slow


@pytest.fixture
def home(tmp_path):
    """A site with a database of its own, as on a first start."""
    with seeded_site(tmp_path) as site:
        yield site


def test_it_serves_pages_and_compressed_static_files_with_debug_off(site):
    http = Person(site, "Gość").http
    assert http.get("/healthz").status_code == 200
    assert http.get("/static/games/deck.svg").headers["Content-Encoding"] == "gzip"
    assert "default-src 'self'" in http.get("/").headers["Content-Security-Policy"]
    assert "Nothing here" in http.get("/nowhere/").text


@pytest.mark.parametrize(
    ("host", "status"),
    [("localhost", 200), ("192.0.2.7:8000", 200), ("[::1]", 200), ("evil.test", 400)],
)
def test_it_answers_to_localhost_and_addresses_only(site, host, status):
    assert Person(site, "Gość").http.get("/", headers={"Host": host}).status_code == status


def test_the_printed_link_makes_the_first_administrator(home):
    link = wait_until(lambda: re.search(r"http://\S+/setup/\S+", home.output))[0]
    mama = Person(home, "Mama")
    mama.submit(link, username="Mama", password1=PASSWORD, password2=PASSWORD)
    assert mama.http.get("/admin/stats/").status_code == 200


def test_the_example_bot_plays_a_whole_match(site):
    Person(site, "Automat").sign_up()
    command = [sys.executable, ROOT / "examples/outside_bot.py", site.url, "Automat", PASSWORD]
    assert "Final score" in subprocess.check_output(command, text=True, timeout=120)


def test_a_backup_taken_during_play_restores_as_the_manual_says(home):
    lucja = Person(home, "Łucja").sign_up()
    code = lucja.new_match(bots="sparrow")
    before = lucja.sit(code).play()["version"]
    with ThreadPoolExecutor() as threads:
        backup = threads.submit(run_documented, "docs/hosting.md", "Backing up", home)
        while not backup.done():
            play_until([lucja.sit(lucja.new_match(bots="sparrow"))], "deal_over")
    backup.result()
    later = Person(home, "Później").sign_up()
    home.kill()

    assert "Every match replays" in run_documented("docs/hosting.md", "Restoring", home)

    home.start()
    assert lucja.sit(code).until()["version"] >= before
    assert later.http.get("/accounts/settings/").status_code == 302


def test_it_backs_up_before_it_migrates_existing_data(home):
    home.kill()
    assert not list(home.data_dir.glob("before-upgrade-*"))
    home.manage("migrate", "admin", "0002")
    home.start()
    (copy,) = home.data_dir.glob("before-upgrade-*")
    with closing(sqlite3.connect(copy)) as database:
        applied = database.execute("SELECT count(*) FROM django_migrations WHERE app = 'admin'")
        assert applied.fetchone() == (2,)


@pytest.mark.skipif(sys.platform == "win32", reason="it cannot send Ctrl-C to one process")
def test_ctrl_c_stops_it_cleanly_with_its_workers(site):
    stas = Person(site, "Staś").sign_up()
    play_until([stas.sit(stas.new_match(bots="chick"))], "deal_over")
    workers, earlier = site.workers(), len(site.output)

    site.process.send_signal(signal.SIGINT)

    assert (site.process.wait(30), site.output[earlier:]) == (0, "")
    assert workers
    wait_until(lambda: not any(map(is_alive, workers)))


def one_line(result):
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    return line


def test_a_busy_port_gets_one_clear_line(make_site):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = make_site().manage("serve", "--port", taken.getsockname()[1])
    assert "Try another --port" in one_line(result)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SZPACZKI_DATA_DIR", str(ROOT / "manage.py" / "data")),
        ("SZPACZKI_DATA_DIR", "~no-such-user/data"),
        ("ALLOWED_HOSTS", "http://cards.test"),
        ("SZPACZKI_BOT_PAUSE", "soon"),
        ("SZPACZKI_RATE_LIMITS", "maybe"),
        ("SZPACZKI_PUBLIC_URL", "cards.test"),
        ("DATABASE_URL", "mysql://root:hunter2@127.0.0.1/cards"),
        ("REDIS_URL", "redis://127.0.0.1:hunter2"),
    ],
)
def test_a_bad_setting_gets_one_line_that_names_it(tmp_path, name, value):
    line = one_line(Site(tmp_path, **{name: value}).manage("serve"))
    assert name in line
    assert "hunter2" not in line


def test_commands_work_before_the_first_start(tmp_path):
    assert "(0 checked)" in Site(tmp_path).manage("verify_replays").stdout


def test_a_damaged_database_gets_one_clear_line(tmp_path):
    (tmp_path / "szpaczki.sqlite3").write_text("shopping list " * 100)
    assert "not a database" in one_line(Site(tmp_path).manage("serve"))


def test_djangos_runserver_has_sockets_and_bots_too(make_site):
    site = make_site()
    site.port = free_port()
    command = [*site.command, "runserver", "--noreload", f"127.0.0.1:{site.port}"]
    with subprocess.Popen(command, env=site.env, stdout=subprocess.DEVNULL) as site.process:
        try:
            wait_until(lambda: is_listening(site.port))
            ola = Person(site, "Ola").sign_up()
            assert play_until([ola.sit(ola.new_match(bots="sparrow"))], "deal_over")["plays"] == 48
        finally:
            site.kill()
