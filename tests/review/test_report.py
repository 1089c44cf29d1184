import json

import pytest

from games.review import REASONS, decisions, judge, summarise
from tests.engine.helpers import random_deal

MOMENTS = random_deal(4)
DEAL, SEAT = MOMENTS[-1], 0


@pytest.fixture(scope="module")
def verdicts():
    """The last two rounds are enough to have guessed and counted decisions both."""
    late = [(view, move) for view, move in decisions(DEAL, SEAT) if view.round >= 5]
    return [judge(view, move, 0) for view, move in late]


@pytest.fixture(scope="module")
def review(verdicts):
    return summarise(DEAL, SEAT, verdicts)


def test_the_decisions_are_the_seats_moves_that_had_an_alternative():
    found = {len(view.moves): (view, move) for view, move in decisions(DEAL, SEAT)}
    own = [index for index, deal in enumerate(MOMENTS) if deal.turn == SEAT]
    assert len(found) < len(own)
    assert list(found) == [index for index in own if MOMENTS[index].legal_moves()[1:]]
    for index, decision in found.items():
        assert decision == (MOMENTS[index].view(SEAT), DEAL.moves[index])


def test_a_review_is_plain_json(review):
    assert json.loads(json.dumps(review, allow_nan=False)) == review


def test_the_points_are_the_expected_start_with_the_luck_and_the_play(review):
    assert review["points"] == DEAL.points()[SEAT]
    total = review["expected_start"] + review["luck"] + review["play"]
    assert total == pytest.approx(review["points"])


def test_the_curve_runs_from_the_expected_start_to_the_points(review):
    plays = [point["play"] for point in review["curve"]]
    assert plays == sorted(set(plays))
    assert review["curve"][0] == {"play": 0, "expected": review["expected_start"]}
    assert review["curve"][-1] == {"play": 48, "expected": review["points"]}


def test_a_decision_names_its_play_and_has_a_reason_just_when_it_is_marked(review):
    assert any(decision["mark"] for decision in review["decisions"])
    for decision in review["decisions"]:
        assert decision["played"] == str(DEAL.moves[decision["play"] - 1])
        assert decision["best"] == decision["moves"][0]["move"]
        assert bool(decision["mark"]) == bool(decision["reason"])


@pytest.mark.parametrize(
    ("gain", "mark", "play"),
    [(0.3, None, "sharp"), (0, None, "sound"), (0.3, "mistake", "mixed"), (0, "mistake", "loose")],
)
def test_the_summary_tells_how_the_seat_played(verdicts, gain, mark, play):
    first = verdicts[0]
    verdict = first._replace(obvious=first.expected[first.played] - gain, mark=mark)
    key = summarise(DEAL, SEAT, [verdict])["summary"]["key"]
    assert key in REASONS
    assert key.endswith(play)


def test_with_no_decisions_the_summary_puts_the_result_down_to_luck():
    deals = [random_deal(seed)[-1] for seed in range(40)]
    keys = {deal.points()[0]: summarise(deal, 0, [])["summary"]["key"] for deal in deals}
    assert (keys[0], keys[2], keys[4]) == ("unlucky_sound", "even_sound", "lucky_sound")
