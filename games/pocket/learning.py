"""The site's learning pages, made ready for a device that has no server to ask."""

from collections.abc import Iterator
from functools import cache
from random import Random
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from games.engine.scoring import CATEGORIES
from games.learning.drills import POSITIONS, STAGES, Position, positions_of
from games.learning.exercises import Data, seats_for
from games.learning.lesson import STEPS
from games.learning.puzzles import shipped_puzzle
from games.learning.solving import Solving
from games.learning.views import illustrated_examples, lesson_step
from games.puzzles.shipped import doubtful, shipped

DRILL_ROUNDS = 3
"""A stage has positions enough to be played this often."""
PUZZLES_OF_A_THEME = 4


class Page(NamedTuple):
    name: str
    template: str
    context: dict[str, Any]
    stands_for: tuple[str, ...] = ()
    """The site's addresses, to which a shared template may link."""


def pages() -> Iterator[Page]:
    seats = seats_for(HttpRequest(), "chick")
    yield from _lesson(seats)
    yield from _drills(seats)
    yield _puzzles()
    yield _sheet()


def _lesson(seats: list[Data]) -> Iterator[Page]:
    for number in range(1, len(STEPS) + 1):
        addresses = (reverse("lesson-step", args=[number]), *[reverse("lesson")] * (number == 1))
        yield Page(
            f"lesson-{number}", "learning/lesson.html", lesson_step(number, seats), addresses
        )
    yield Page("lesson-done", "learning/done.html", {"steps": STEPS}, (reverse("lesson-done"),))


def _drills(seats: list[Data]) -> Iterator[Page]:
    album = [(number, stage, True) for number, stage in enumerate(STAGES, 1)]
    context: Data = {"album": album, "birds": [stage.bird for stage in STAGES]}
    yield Page("drills", "pocket/drills.html", context, (reverse("drills"),))
    for number, stage, _won in album:
        drawn = [each.describe(seats) for each in _positions(number)]
        script = {"positions": drawn[:POSITIONS], "spares": drawn[POSITIONS:]}
        own = {"seats": seats, "stage": number, "bird": stage.bird}
        context = {"stage": stage, "coach": "starling", "script": script | own}
        address = reverse("drill", args=[number])
        yield Page(f"drill-{number}", "pocket/drill.html", context, (address,))


@cache
def _positions(number: int) -> list[Position]:
    """Seeded, since every process must make the same files."""
    rng = Random(number)
    return [each for _ in range(DRILL_ROUNDS) for each in positions_of(STAGES[number - 1], [], rng)]


def _puzzles() -> Page:
    script = {"puzzles": list(map(_worked_out, _puzzle_ids()))}
    return Page(
        "puzzles", "pocket/puzzles.html", {"coach": "owl", "script": script}, (reverse("puzzles"),)
    )


def _puzzle_ids() -> list[str]:
    """Of each theme, a few from easy to hard. The easiest come first."""
    ranked = sorted(shipped().values(), key=lambda puzzle: puzzle.level)
    chosen: set[str] = set()
    for theme in {puzzle.theme for puzzle in ranked}:
        ids = [puzzle.id for puzzle in ranked if puzzle.theme == theme]
        for n in range(PUZZLES_OF_A_THEME):
            harder = ids[n * len(ids) // PUZZLES_OF_A_THEME :]
            chosen.add(next(each for each in harder if each not in doubtful()))
    return [puzzle.id for puzzle in ranked if puzzle.id in chosen]


def _worked_out(puzzle_id: str) -> Data:
    solving = Solving(HttpRequest(), shipped_puzzle(puzzle_id))
    start = solving.view_of(solving.puzzle.deal)
    return {"id": puzzle_id, "task": solving.task(), "start": start, "answers": solving.answers()}


def _sheet() -> Page:
    titles = (_("The 10♦"), _("The 2♣"), _("The most clubs"), _("The most cards"))
    context = {
        "examples": illustrated_examples(),
        "points": list(zip(CATEGORIES, ("TD", "2C", "", ""), titles, strict=True)),
        "deals": range(1, 17),
    }
    return Page("sheet", "pocket/sheet.html", context, (reverse("rules"),))
