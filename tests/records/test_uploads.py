import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.models import Match
from tests.support.site import ROOT

RECORD = (ROOT / "tests/vectors/matches/two-players.json").read_bytes()


@pytest.fixture
def code(db, client_of):
    file = SimpleUploadedFile("match.json", RECORD)
    return client_of("Ala").post("/matches/upload/", {"file": file}).url.split("/")[2]


def test_an_upload_shows_in_its_owners_history_with_its_date(client_of, code):
    history = client_of("Ala").get("/history/").text
    assert code in history
    assert Match.objects.get().created_at.isoformat() in history
    assert code not in client_of("Olek").get("/history/").text


def test_only_its_owner_deletes_it_and_only_by_a_post(client_of, code):
    path = f"/matches/{code}/delete/"
    assert client_of("Olek").post(path).status_code == 404
    assert "Delete this upload?" in client_of("Ala").get(path).text
    assert client_of("Ala").post(path).url == "/history/"
    assert not Match.objects.exists()


def test_a_file_past_the_servers_limit_gets_a_page_in_the_senders_language(person):
    answer = person("Ala").http.post(
        "/matches/upload/", files={"file": b" " * 2_000_000}, headers={"Accept-Language": "pl"}
    )
    assert answer.status_code == 413
    assert "Ten plik jest za duży" in answer.text
    assert 'href="/matches/upload/"' in answer.text
