import asyncio

import pytest

from games.live import reviewer
from games.live.thinkers import Pool
from games.review import decisions
from games.services import reviews
from tests.support.matches import finished_match, player

pytestmark = pytest.mark.django_db


class BrokenPool(Pool):
    tries = 0

    async def _run_now(self, work, *args):
        self.tries += 1
        await asyncio.sleep(0)


def test_a_failed_review_leaves_no_work_in_the_queue():
    reviews.ask_for_review(finished_match("Ola", "Jan").deals.first(), 0, player("Ola"))
    review, deal = reviews.take_review()
    pool = BrokenPool(size=1, patience=1, niceness=0)

    async def judge_until_idle():
        assert await reviewer._judge(pool, review, deal) is None
        left = asyncio.all_tasks() - {asyncio.current_task()}
        await asyncio.gather(*left, return_exceptions=True)

    asyncio.run(judge_until_idle())
    assert pool.tries <= 2 < len(decisions(deal, 0))
