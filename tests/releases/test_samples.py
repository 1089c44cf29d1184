"""Each folder here holds a database made by one release, and its matches' records by their codes.

The database has a parent with a child, a deleted player, a review, and matches that were won,
resigned, paused and imported. Later releases must open all of it. Never edit a sample.
"""

import json
import shutil
from pathlib import Path

import pytest

from games.engine.record_reader import read_record
from tests.support.people import Person
from tests.support.site import Site

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"))


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_familys_history_opens_whole(release, tmp_path):
    records = {path.stem: path.read_bytes() for path in release.glob("*.json")}
    shutil.copy(release / "szpaczki.sqlite3", tmp_path)
    with Site(tmp_path) as site:
        assert f"({len(records)} checked)" in site.manage("verify_replays").stdout
        lucja = Person(site, "Łucja").log_in()
        assert "Staś" in lucja.http.get("/accounts/family/").text
        history = lucja.http.get("/history/").text + lucja.http.get("/matches/upload/").text
        for code, data in records.items():
            then = json.loads(data)
            now = lucja.http.get(f"/matches/{code}/record.json").json()
            # The paused match is closed as abandoned once the sample is 30 days old.
            assert then.items() <= now.items()
            assert then.items() <= read_record(data).as_json().items()
            assert lucja.http.get(f"/matches/{code}/replay/").status_code == 200
            assert code in history
        reviews = [lucja.http.get(f"/matches/{code}/replay/1/0/") for code in records]
        assert [review.status_code for review in reviews].count(200) == 1
    assert "Traceback" not in site.output
