from random import Random

import pytest

from games.learning import puzzles
from games.learning.puzzle_sets import PuzzleSet
from games.learning.puzzle_themes import THEMES
from games.puzzles.shipped import doubtful, shipped
from games.puzzles.soundness import is_doubtful
from tests.support.matches import logged_in, player

pytestmark = pytest.mark.usefixtures("db")


def solve_a_set(client, answers, theme="keep_the_jack"):
    """Each is tried once more with its solution, which must change nothing."""
    address, met = client.get("/puzzles/", {"theme": theme}).url, []
    for is_right in answers:
        met.append(puzzle := shipped()[address.split("/")[-2]])
        moves = map(str, puzzle.deal().legal_moves())
        first = next(move for move in moves if (move in puzzle.solutions) == is_right)
        for move in (first, puzzle.solutions[0]):
            client.post(address, {"moves": move})
        address = client.get(client.get(address).context["onward"]).url
    return met, client.get(address)


def test_a_set_keeps_to_its_theme_and_ends_in_a_summary_of_how_the_level_moved():
    met, page = solve_a_set(logged_in("Ola"), [True, False, True, True, False])
    assert {each.theme for each in met} == {"keep_the_jack"}
    assert "Solved: 3 of 5" in page.text
    ids, _names, solved, moved = zip(*page.context["summary"], strict=True)
    assert (ids, solved) == (tuple(each.id for each in met), tuple(by > 0 for by in moved))
    assert puzzles.FIRST_LEVEL + sum(moved) == page.context["level"] == puzzles.level(player("Ola"))


def test_missed_ones_come_back_until_they_are_solved_at_once_and_leave_the_level_alone():
    client, ola = logged_in("Ola"), player("Ola")
    (a, b, c, *_), _page = solve_a_set(client, [False, False, False, True, True])
    met, page = solve_a_set(client, [False, True, True, True, True])
    assert met[:2] == [a, b] and c not in met
    assert [by for *_, by in page.context["summary"][:2]] == [None, None]
    assert solve_a_set(client, [True, True])[0] == [c, a]
    assert not puzzles.missed(ola)


def test_a_skipped_puzzle_does_not_count_or_return_in_its_set():
    client = logged_in("Ola")
    (missed,), _page = solve_a_set(client, [False])
    served = [client.get("/puzzles/?theme=").url.split("/")[-2]]
    for _ in range(6):
        served.append(client.get("/puzzles/", {"after": served[-1]}).url.split("/")[-2])
    assert served[0] == missed.id and len(set(served)) == 7
    assert player("Ola").puzzle_tries.count() == 1


@pytest.mark.parametrize("theme", ["", *(key for key in THEMES if key != puzzles.OWN)])
def test_those_in_which_most_moves_are_wrong_come_first(theme):
    for seed in range(10):
        puzzle = shipped()[PuzzleSet(theme).next_for(player("Ola"), Random(seed))]
        assert len(puzzle.solutions) < len(puzzle.deal().legal_moves()) / 2


def test_a_doubtful_puzzle_is_not_offered_even_as_the_last_one_but_still_opens():
    sound = [each for each in shipped() if each not in doubtful()]
    assert PuzzleSet(skipped=sound[1:]).next_for(player("Ola"), Random(0)) == sound[0]
    assert PuzzleSet(skipped=sound).next_for(player("Ola"), Random(0)) is None
    assert logged_in("Ola").get(f"/puzzles/{min(doubtful())}/").status_code == 200


@pytest.mark.slow
def test_the_list_of_doubtful_puzzles_is_that_of_todays_owl():
    assert {each.id for each in shipped().values() if is_doubtful(each)} == doubtful()


def test_every_shipped_theme_can_be_picked_and_no_other():
    client = logged_in("Ola")
    offered = {key for key, *_ in client.get("/learning/puzzles/").context["themes"]}
    assert offered == {each.theme for each in shipped().values()}
    assert client.get("/puzzles/?theme=junk").status_code == 404
    assert "Solve five" in client.get("/puzzles/?theme=own", follow=True).text
