"""A puzzle's page, and the answers to its moves."""

from random import Random

from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.engine import IllegalMove, NotationError, parse_move
from players.access import PlayerRequest

from . import puzzles
from .puzzle_sets import PuzzleSet
from .puzzle_themes import THEMES
from .puzzles import Puzzle
from .solving import Solving


@login_required
def next_puzzle(request: PlayerRequest) -> HttpResponse:
    """``theme`` begins a set. Without it the present one goes on, or ends in its summary."""
    current, after = PuzzleSet.of(request), request.GET.get("after", "")
    if (theme := request.GET.get("theme")) not in (None, "", *THEMES):
        raise Http404
    if theme is not None or (current.is_over and not after):
        current = PuzzleSet(theme or "")
    current.skip(after)
    following = None if current.is_over else current.next_for(request.user, Random())
    if not (following or current.is_over):
        # The theme has run out, so nothing is left to play on with.
        current.theme = ""
    current.keep(request)
    return redirect("puzzle", following) if following else redirect(_summary())


def _summary() -> str:
    return f"{reverse('puzzle-level')}?summary"


@login_required
def puzzle(request: PlayerRequest, puzzle_id: str) -> HttpResponse:
    if not (found := puzzles.find(puzzle_id, request.user)):
        raise Http404
    solving, current = Solving(request, found), PuzzleSet.of(request).with_room_for(found)
    if request.method == "POST":
        try:
            moves = [parse_move(move) for move in request.POST.get("moves", "").split(maxsplit=4)]
            answer = solving.show(moves) if "show" in request.POST else solving.judge(moves)
        except (IllegalMove, NotationError) as error:
            raise BadRequest(str(error)) from None
        if not answer.get("goesOn"):
            current.note(request.user, found, solved=answer.get("passes", False))
            current.keep(request)
        if answer.get("passes") and not current.solved[found.id]:
            answer["heading"] = _("That is it.")
        return JsonResponse(answer | {"standing": _standing(request, current, found)})
    context = {
        "title": _("From your own match") if puzzles.is_own(found.id) else _("Find the best move"),
        "task": solving.task(),
        "standing": _standing(request, current, found),
        "coach": "owl",
        "onward": f"{reverse('puzzles')}?after={found.id}",
        "script": {"start": solving.view_of(found.deal)},
    }
    return render(request, "learning/puzzle.html", context)


def _standing(request: PlayerRequest, current: PuzzleSet, shown: Puzzle) -> str:
    level, by = puzzles.level(request.user), current.moved.get(shown.id)
    return render_to_string("learning/standing.html", {"level": level, "by": by, "set": current})
