"""Works through the reviews that players have asked for."""

import asyncio

from games import review as judging
from games.services import reviews

from .database import in_database
from .thinkers import Pool


async def review_all(pool: Pool) -> None:
    while job := await in_database(reviews.take_review):
        review, deal = job
        decisions = judging.decisions(deal, review.seat)
        judged = [
            asyncio.create_task(pool.run(judging.judge, view, played, len(view.moves)))
            for view, played in decisions
        ]
        verdicts = []
        for task in judged:
            if (verdict := await task) is None:
                return  # Its lease runs out, and then it is taken again.
            verdicts.append(verdict)
            await in_database(reviews.note_progress, review, 99 * len(verdicts) // len(decisions))
        if result := await pool.run(judging.summarise, deal, review.seat, verdicts):
            await in_database(reviews.finish_review, review, result)
