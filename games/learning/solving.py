"""What a puzzle answers to each move. It stores nothing, so the pocket can ask beforehand."""

from functools import lru_cache

from django.core.exceptions import BadRequest
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.bots.endgame import all_is_known
from games.bots.greed import greed
from games.engine import Deal, Move
from games.engine.cards import names_in
from games.puzzles.endgames import perfect_moves

from .exercises import Data, describe, seats_for
from .puzzle_reasons import Explanation, why_right, why_wrong
from .puzzle_themes import THEMES
from .puzzles import Puzzle

# Each move of an endgame is judged by playing again those before it.
_perfect_moves = lru_cache(maxsize=512)(perfect_moves)


class Solving:
    """An endgame is played out against perfect replies. Any other puzzle is one move."""

    def __init__(self, request: HttpRequest, puzzle: Puzzle) -> None:
        assert puzzle.deal.turn is not None
        self.puzzle, self.seat = puzzle, puzzle.deal.turn
        self.seats = seats_for(request, "owl", self.seat, puzzle.deal.players)
        self.is_endgame = all_is_known(puzzle.deal.view(self.seat))

    def task(self) -> str:
        if self.is_endgame:
            return str(_("The last round: both hands are known. Win all the points that you can."))
        if self.puzzle.deal.rules.must_capture:
            return str(_("Think of what comes next. In this match you must capture."))
        return str(_("Think of what comes next."))

    def view_of(self, deal: Deal, *, played: bool = False) -> Data:
        view = deal.view(self.seat)
        data = describe(deal, self.seats, self.seat, played=played) | {"turn": deal.turn}
        if self.is_endgame:
            data["hands"] = {1 - self.seat: names_in(view.unseen)}
        return data

    def judge(self, moves: list[Move]) -> Data:
        if not moves:
            raise BadRequest("There is no move to judge.")
        before, move = self._after(moves[:-1]), moves[-1]
        steps, right = [before.play(move)], self._right_moves(before)
        if move not in right:
            why = why_wrong(before.view(self.seat), move, right)
            return self._verdict(False, why, steps)
        if self.is_endgame and not steps[0].is_over:
            steps.append(_with_reply(steps[0]))
        if self.is_endgame and not steps[-1].is_over:
            views = [self.view_of(deal, played=True) for deal in steps]
            return {"goesOn": True, "comment": _("Right! Play on."), "views": views}
        why = self._why_right(self.puzzle.deal, moves[0])
        comment = f"{THEMES[self.puzzle.theme].lesson} {why.comment}"
        return self._verdict(True, why._replace(comment=comment), steps)

    def show(self, moves: list[Move]) -> Data:
        deal = self._after(moves)
        move = self._right_moves(deal)[0]
        return {"move": str(move), "reason": self._why_right(deal, move).comment}

    def answers(self, moves: tuple[Move, ...] = ()) -> Data:
        """All that can be asked from here on, under the right moves that lead to it."""
        legal = self._after(list(moves)).legal_moves()
        outcomes = {str(move): self.judge([*moves, move]) for move in legal}
        found = {" ".join(map(str, moves)): {"shown": self.show(list(moves)), "outcomes": outcomes}}
        for move in legal:
            if outcomes[str(move)].get("goesOn"):
                found |= self.answers((*moves, move))
        return found

    def _after(self, moves: list[Move]) -> Deal:
        deal = self.puzzle.deal
        for move in moves:
            if not self.is_endgame or move not in self._right_moves(deal):
                raise BadRequest("Only right moves of an endgame lead on.")
            deal = deal.play(move)
            if deal.is_over or (deal := _with_reply(deal)).is_over:
                raise BadRequest("The deal is over.")
        return deal

    def _right_moves(self, deal: Deal) -> list[Move]:
        is_first = deal is self.puzzle.deal
        return self.puzzle.solutions if is_first else _perfect_moves(deal.view(self.seat))

    def _why_right(self, deal: Deal, move: Move) -> Explanation:
        right, played = self._right_moves(deal), self.puzzle.played
        wrong = [each for each in deal.legal_moves() if each not in right]
        others = [played] if played and played in wrong else wrong
        return why_right(deal.view(self.seat), move, others)

    def _verdict(self, passes: bool, why: Explanation, steps: list[Deal]) -> Data:
        views: list[Data] = [self.view_of(deal, played=True) | {"legal": []} for deal in steps]
        # The next round's hand is no part of the puzzle.
        if steps[-1].round != self.puzzle.deal.round:
            views[-1]["hand"] = []
        heading = _("Well done!") if passes else _("Not this one")
        return {"passes": passes, "heading": heading, "views": views} | why._asdict()


def _with_reply(deal: Deal) -> Deal:
    return deal.play(max(_perfect_moves(deal.view(deal.turn)), key=greed))
