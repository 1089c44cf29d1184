import json
import re

from django.urls import reverse

from games.engine.record_reader import read_record
from games.models import Review
from games.records.imports import import_record
from tests.support.site import ROOT


def replay_url(match):
    return reverse("replay", args=[match.code])


def review_url(match, deal=1, seat=0):
    return reverse("review", args=[match.code, deal, seat])


def data_in(response):
    """What the page's scripts are given."""
    return json.loads(re.search(r'id="replay-data"[^>]*>(.*?)</script>', response.text)[1])


def imported(name):
    return import_record(read_record((ROOT / f"tests/vectors/matches/{name}.json").read_bytes()))


def decision(expected, played, mark=None, play=1):
    """One decision as a review stores it. ``expected`` maps each move to its points, best first."""
    return {
        "play": play,
        "played": played,
        "best": next(iter(expected)),
        "loss": max(expected.values()) - expected[played],
        "mark": mark,
        "merit": {"key": "most_cards", "details": {}},
        "reason": mark and {"key": "left_to_ace", "details": {"card": "TD"}},
        "moves": [{"move": move, "expected": points} for move, points in expected.items()],
    }


def store_review(deal, *decisions, seat=0):
    """A finished review whose verdicts the test has chosen."""
    plays = sorted({0, 48, *(each["play"] for each in decisions)})
    result = {
        "expected_start": 2,
        "points": 1,
        "luck": -0.5,
        "play": -0.5,
        "curve": [{"play": play, "expected": 2 - play / 48} for play in plays],
        "decisions": decisions,
        "summary": {"key": "unlucky_loose", "details": {}},
    }
    return Review.objects.create(deal=deal, seat=seat, percent=100, free_at=None, result=result)
