from concurrent.futures import ThreadPoolExecutor

import anyio
import pytest

from games.live import reviewer
from games.models import Review
from games.puzzles.soundness import solutions_of
from games.replay import reviews
from games.review import Reason, Verdict, decisions, summarise
from games.table.rebuild import finished_deals
from tests.replay.helpers import review_url
from tests.support.matches import finished_match, player


def verdict_on(view, played, seed):
    expected = {move: 2 - place / 8 for place, move in enumerate(reversed(view.legal_moves()))}
    reason = Reason("left_to_ace", {"card": "TD"})
    return Verdict(len(view.moves) + 1, played, expected, 1.5, "mistake", reason)


class FlakyPool:
    """Judges at once, until it has judged so many decisions. It then fails every job."""

    def __init__(self, good_for):
        self.good_for, self.tries, self.judged = good_for, 0, []
        self.free = anyio.Lock()

    async def run(self, work, *args):
        if work is summarise:
            return work(*args)
        if work is solutions_of:
            return []
        async with self.free:
            self.tries += 1
            await anyio.lowlevel.checkpoint()
            if len(self.judged) == self.good_for:
                return None
            self.judged.append(verdict_on(*args))
            return self.judged[-1]

    def work_through_reviews(self):
        with ThreadPoolExecutor(1) as thread:
            thread.submit(anyio.run, reviewer.review_all, self).result()
        return self


@pytest.fixture
def match(committed):
    match = finished_match("Ola", "Jan")
    reviews.ask_for_review(match.deals.first(), 0, player("Ola"))
    return match


def test_a_failed_review_leaves_no_work_in_the_queue(match):
    deal = next(finished_deals(match)).moments[-1]
    pool = FlakyPool(good_for=0).work_through_reviews()
    assert reviews.MAX_FAILURES <= pool.tries <= 2 * reviews.MAX_FAILURES < len(decisions(deal, 0))


def test_a_review_that_gives_up_says_so_and_later_goes_on_from_where_it_was(match, client_of):
    deal, ola = next(finished_deals(match)).moments[-1], client_of("Ola")
    first = FlakyPool(good_for=5).work_through_reviews()
    stopped = ola.get(review_url(match)).json()
    assert "could not finish" in stopped["refusal"]
    assert stopped["percent"] > 0

    assert "refusal" not in ola.post(review_url(match), follow=True).json()
    second = FlakyPool(good_for=None).work_through_reviews()

    assert len(second.judged) == len(decisions(deal, 0)) - 5
    assert Review.objects.get().result == summarise(deal, 0, first.judged + second.judged)
