import json
import random
import statistics

import pytest

from games.bots import BOTS
from games.engine import Deal
from games.engine.cards import DECK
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


def test_what_a_move_gains_on_the_obvious_one_counts_as_play_and_not_as_luck(verdicts):
    def gaining(*gains):
        pairs = zip(verdicts, gains, strict=False)
        changed = [v._replace(obvious=v.expected[v.played] - gain) for v, gain in pairs]
        return summarise(DEAL, SEAT, changed)

    plain, sharp = gaining(0, 0), gaining(0.75, -0.25)
    assert plain["points"] == sharp["points"] == DEAL.points()[SEAT]
    assert (plain["play"], sharp["play"]) == (0, 0.5)
    assert plain["luck"] - sharp["luck"] == pytest.approx(0.5)


def test_luck_evens_out_between_two_sparrows():
    luck = []
    for seed in range(300):
        rng = random.Random(seed)
        deal = Deal.start(rng.sample(DECK, len(DECK)), players=2, dealer=seed % 2)
        while not deal.is_over:
            deal = deal.play(BOTS["sparrow"].choose(deal.view(deal.turn), rng))
        luck.append(summarise(deal, 0, [])["luck"])
    assert abs(statistics.mean(luck)) < 0.2 < 1 < statistics.stdev(luck)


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
    [(0.6, None, "sharp"), (0, None, "sound"), (0.3, "mistake", "mixed"), (0, "mistake", "loose")],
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
