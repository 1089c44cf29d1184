"""Data folders as people really have them: damaged, empty, read-only or on a full disk."""

import os
import shutil
import sqlite3
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest
from django.db import OperationalError, connection

from szpaczki_site import database, environment
from tests.support.site import MANAGE, ROOT, Site

on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="it is about SQLite's file")


@pytest.mark.parametrize("text", ["", "\n", " \r\n"])
def test_a_blank_secret_key_is_replaced_once(tmp_path, text):
    (tmp_path / "secret_key").write_text(text)
    key = environment.stored_secret_key(tmp_path)
    assert len(key) > 50
    assert environment.stored_secret_key(tmp_path) == key


def test_an_empty_database_file_is_no_backup(tmp_path):
    (tmp_path / "szpaczki.sqlite3").touch()
    result = Site(tmp_path).manage("backup", "copy.sqlite3")
    assert (result.returncode, "is empty" in result.stderr) == (1, True)
    assert not (tmp_path / "copy.sqlite3").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="its folders have no such mode")
@pytest.mark.slow
def test_a_read_only_folder_is_backed_up_though_it_cannot_be_served(tmp_path):
    # Root would write there all the same.
    plain = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    site, copy = Site(tmp_path / "data", [*plain, *MANAGE]), tmp_path / "copy.sqlite3"
    original = shutil.copy(ROOT / "tests/releases/1.0.0/szpaczki.sqlite3", site.data_dir)
    with closing(sqlite3.connect(original)) as served:
        served.execute("PRAGMA journal_mode=WAL")
    site.data_dir.chmod(0o500)
    try:
        backup, serve = site.manage("backup", copy), site.manage("serve", "--port", 0)
    finally:
        site.data_dir.chmod(0o700)

    assert backup.returncode == 0, backup.stderr
    with closing(sqlite3.connect(copy)) as copied:
        assert copied.execute("SELECT count(*) FROM games_match").fetchone()[0] > 0
    assert "cannot write to the data folder" in serve.stderr


@on_sqlite
def test_a_full_disk_is_called_that(monkeypatch):
    error = OperationalError("disk I/O error")
    assert database.trouble_with(error) == "disk I/O error"
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=0))
    assert "is full" in database.trouble_with(error)


@on_sqlite
def test_a_commit_goes_past_the_drives_cache(db):
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)
