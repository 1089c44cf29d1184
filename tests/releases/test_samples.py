"""Each folder here holds a database made by one release, and its matches' records by their codes.

The database has a parent with a child, a deleted player, a review, and matches that were won,
resigned, paused and imported. Later releases must open all of it. Never edit a sample.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from games.engine.record_reader import read_record
from tests.support.people import Person
from tests.support.site import seeded_site

pytestmark = pytest.mark.slow

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"))
# This one also has ratings, a logged-in child, and a match in every status.
EVERY_STATUS = Path(__file__).parent / "1.0.0-09f7e4c"


def query(site, sql):
    with closing(sqlite3.connect(site.data_dir / "szpaczki.sqlite3")) as database, database:
        return database.execute(sql).fetchall()


def site_from(release, folder):
    shutil.copy(release / "szpaczki.sqlite3", folder)
    site = seeded_site(folder, SZPACZKI_SECRET_KEY="the key of a sample")
    # As if it had been made today, or its open matches and logins would have expired.
    query(site, "UPDATE games_match SET touched_at = datetime()")
    query(site, "UPDATE games_match SET due_at = datetime('now', '+1 hour') WHERE due_at NOT NULL")
    query(site, "UPDATE django_session SET expire_date = datetime('now', '+1 day')")
    return site


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_familys_history_opens_whole(release, tmp_path):
    records = {path.stem: path.read_bytes() for path in release.glob("*.json")}
    site = site_from(release, tmp_path)
    ((matches,),) = query(site, "SELECT count(*) FROM games_match")
    with site:
        assert f"({matches} checked)" in site.manage("verify_replays").stdout
        lucja = Person(site, "Łucja").log_in()
        assert "Staś" in lucja.http.get("/accounts/family/").text
        history = lucja.http.get("/history/").text + lucja.http.get("/matches/upload/").text
        for code, data in records.items():
            then = json.loads(data)
            now = lucja.http.get(f"/matches/{code}/record.json").json()
            assert then.items() <= now.items()
            assert then.items() <= read_record(data).as_json().items()
            assert lucja.http.get(f"/matches/{code}/replay/").status_code == 200
            assert code in history
        reviews = [lucja.http.get(f"/matches/{code}/replay/1/0/") for code in records]
        assert [review.status_code for review in reviews].count(200) == 1
    assert "Traceback" not in site.output


def test_open_matches_logins_and_ratings_go_on_from_where_they_were(tmp_path):
    site = site_from(EVERY_STATUS, tmp_path)
    results = (
        "SELECT seat_id, account, number, points, change FROM games_rating ORDER BY seat_id",
        "SELECT sum(json_extract(counts, '$.matches.finished')) FROM games_daytally",
    )
    before = [query(site, sql) for sql in results]
    ((childs_session,),) = query(site, "SELECT session_key FROM django_session")
    with site, Person(site, "Łucja").log_in() as lucja, Person(site, "Staś") as stas:
        assert lucja.http.get("/").text.count(">Your turn<") == 2
        assert lucja.sit("2hyxxmbzsm2bz6qu").play()["plays"] == 7

        sheet = lucja.sit("bbnv88xeg7dcxht2")
        sheet.send(type="ready", deal=1)
        assert sheet.until(deal=2)["status"] == "playing"

        stas.http.cookies.set("sessionid", childs_session, domain="127.0.0.1")
        paused = stas.sit("tpexzzr9mk8nkqvs")
        paused.until(status="paused", paused_by=1, seat=1)
        paused.send(type="resume")
        assert 500 < paused.until(status="playing")["seconds_left"] <= 600
        assert stas.sit("rcdb9rb4i38w87st").play()["plays"] >= 6

        Person(site, "Babcia").log_in().join("u8995kh6b7sp8wcd")
        assert lucja.sit("u8995kh6b7sp8wcd").until()["status"] == "playing"

        assert [query(site, sql) for sql in results] == before
        assert site.manage("rebuild_ratings").returncode == 0
        assert [query(site, sql) for sql in results] == before
    assert "Traceback" not in site.output
