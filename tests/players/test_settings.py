import pytest

pytestmark = pytest.mark.django_db


def test_the_browser_chooses_the_language_until_the_switch_does(client):
    assert '<html lang="pl"' in client.get("/", HTTP_ACCEPT_LANGUAGE="pl-PL").text
    client.post("/accounts/language/", {"language": "en"})
    assert '<html lang="en"' in client.get("/", HTTP_ACCEPT_LANGUAGE="pl-PL").text


def test_settings_follow_the_player_to_another_device(client_of):
    laptop = client_of("Łucja")
    laptop.post("/accounts/settings/", {"picture": "stork", "theme": "dark", "show_sums": "on"})
    laptop.post("/accounts/language/", {"language": "pl"})
    laptop.post("/accounts/settings/switch/", {"name": "four_colours", "value": "on"})

    page = client_of("Łucja").get("/").text

    assert '<html lang="pl" data-theme="dark" data-four-colours data-show-sums>' in page
    assert "pictures.svg#stork" in page


def test_only_the_listed_switches_can_be_flipped(client_of):
    form = {"name": "is_superuser", "value": "on"}
    assert client_of("Łucja").post("/accounts/settings/switch/", form).status_code == 400
