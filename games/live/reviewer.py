"""Works through the reviews that players have asked for."""

import asyncio

from games import review as judging
from games.engine import Deal
from games.models import Review
from games.services import reviews

from .database import in_database
from .thinkers import Pool


async def review_all(pool: Pool) -> None:
    while job := await in_database(reviews.take_review):
        review, deal = job
        verdicts = await _judge(pool, review, deal)
        if verdicts is None:
            return  # Its lease runs out, and then it is taken again.
        if result := await pool.run(judging.summarise, deal, review.seat, verdicts):
            await in_database(reviews.finish_review, review, result)


async def _judge(pool: Pool, review: Review, deal: Deal) -> list[judging.Verdict] | None:
    tasks = [
        asyncio.create_task(pool.run(judging.judge, view, played, len(view.moves)))
        for view, played in judging.decisions(deal, review.seat)
    ]
    verdicts = []
    try:
        for task in tasks:
            if (verdict := await task) is None:
                return None
            verdicts.append(verdict)
            await in_database(reviews.note_progress, review, 99 * len(verdicts) // len(tasks))
        return verdicts
    finally:
        # After a failure, the decisions still in the queue would only be judged in vain.
        for task in tasks:
            task.cancel()
