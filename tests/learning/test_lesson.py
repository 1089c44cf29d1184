import pytest
from django.urls import reverse

from games.learning.lesson import STEPS

pytestmark = pytest.mark.usefixtures("db")


def script_of(client, number, **headers):
    return client.get(f"/learn/{number}/", headers=headers).context["script"]


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.goal)
def test_every_goal_is_legal_and_a_step_that_can_be_missed_has_a_nudge(step):
    legal = set(step.deal.legal_moves())
    assert set(step.goals) <= legal
    assert bool(step.nudge) == bool(legal - set(step.goals))


def test_a_visitor_is_sent_the_outcome_of_every_legal_move(client):
    script = script_of(client, 3)
    outcomes = {
        move: (outcome["passes"], outcome["views"][0]["table"])
        for move, outcome in script["outcomes"].items()
    }
    assert outcomes == {
        "3Hx2S+6D": (True, ["8S", "TH"]),
        "3Hx8S": (False, ["2S", "6D", "TH"]),
        "QS": (False, ["2S", "6D", "8S", "TH", "QS"]),
    }
    assert script["start"]["legal"] == list(outcomes)


def test_a_miss_is_told_what_happened_and_what_to_try(client):
    outcomes = script_of(client, 5)["outcomes"]
    assert outcomes["6Hx5S"]["heading"] == "Good! And even better?"
    assert outcomes["6Hx5S"]["comment"] == (
        "That is a fair capture too. Try the Jack: it takes far more."
    )
    assert script_of(client, 1)["outcomes"]["9H"]["comment"] == (
        "That card takes nothing here, so it stays on the table. Try the 4: it makes 11 with the 7."
    )


def test_comments_come_in_the_language_of_each_request(client):
    comments = [
        script_of(client, 1, accept_language=language)["outcomes"]["9H"]["comment"]
        for language in ("pl", "en")
    ]
    assert comments[0].startswith("Ta karta nic tu nie bierze")
    assert comments[0].endswith("z siódemką daje 11.")
    assert comments[1].startswith("That card")


def test_the_last_step_ends_a_whole_deal_with_leftovers_and_a_score(client):
    view = script_of(client, len(STEPS))["outcomes"]["ACxTD"]["views"][0]
    assert view["leftovers"] == {"seat": 0, "kind": "leftovers", "cards": ["7D", "9S"]}
    assert [(score["cards"], score["points"]) for score in view["sheet"]] == [(29, 3), (23, 1)]


@pytest.mark.parametrize("number", [0, len(STEPS) + 1])
def test_a_step_that_does_not_exist_is_not_found(client, number):
    assert client.get(f"/learn/{number}/").status_code == 404


def test_a_player_learns_under_their_own_name_and_picture(client_of):
    seats = script_of(client_of("Łucja", picture="frog"), 1)["seats"]
    assert seats[0] == {"number": 0, "name": "Łucja", "picture": "frog"}


def test_the_end_leads_a_visitor_to_a_match_or_if_sign_up_is_closed_to_log_in(client, settings):
    assert f'action="{reverse("play-now")}"' in client.get("/learn/done/").text
    settings.SIGNUP_OPEN = False
    assert f'href="{reverse("login")}?next=/learn/done/"' in client.get("/learn/done/").text
