"""A short set of puzzles: which comes next, and how each went. It is kept in the session."""

from dataclasses import asdict, dataclass, field
from random import Random

from django.db.models.functions import Coalesce

from games.puzzles.shipped import doubtful, shipped
from players.access import PlayerRequest
from players.models import Player

from . import puzzles
from .puzzles import OWN, Puzzle

SIZE = 5
# Of each, in one set: mistakes from one's own matches, and puzzles that were missed.
MOST_OF_A_KIND = 2
NEAREST = 12
SKIPS_REMEMBERED = 20
_KEY = "puzzles"


@dataclass
class PuzzleSet:
    theme: str = ""
    solved: dict[str, bool] = field(default_factory=dict)
    """At the first attempt in this set, by id."""
    moved: dict[str, int] = field(default_factory=dict)
    """What each did to the level. One that has come back does nothing, and is not here."""
    skipped: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, request: PlayerRequest) -> "PuzzleSet":
        return cls(**request.session.get(_KEY, {}))

    def keep(self, request: PlayerRequest) -> None:
        request.session[_KEY] = asdict(self)

    @property
    def is_over(self) -> bool:
        return len(self.solved) >= SIZE

    def with_room_for(self, puzzle: Puzzle) -> "PuzzleSet":
        """This set or, for a puzzle that is opened after its end, the next."""
        return PuzzleSet(self.theme) if self.is_over and puzzle.id not in self.solved else self

    def marks(self) -> list[str]:
        done = ["solved" if each else "missed" for each in self.solved.values()]
        return done + ["open"] * (SIZE - len(done))

    def skip(self, puzzle_id: str) -> None:
        if puzzle_id and puzzle_id not in self.solved:
            self.skipped = [*self.skipped, puzzle_id[:30]][-SKIPS_REMEMBERED:]

    def note(self, player: Player, puzzle: Puzzle, *, solved: bool) -> None:
        if puzzle.id in self.solved:
            return
        self.solved[puzzle.id], before = solved, puzzles.level(player)
        if puzzles.note_try(player, puzzle, solved=solved):
            self.moved[puzzle.id] = puzzles.level(player) - before
        else:
            puzzles.note_return(player, puzzle, solved=solved)

    def next_for(self, player: Player, rng: Random) -> str | None:
        """Their own mistakes first, then what they missed, then new ones near their level."""
        tried = set(player.puzzle_tries.values_list("puzzle", flat=True))
        passed = {*self.solved, *self.skipped}
        own = [str(each) for each in puzzles.own_puzzles(player)]
        fitting = [p for p in shipped().values() if self.theme in ("", p.theme)]
        on_offer = {*(p.id for p in fitting), *(own if self.theme in ("", OWN) else ())} - passed
        missed = puzzles.missed(player).order_by(Coalesce("retried_at", "at"))
        for due, had in (
            ([each for each in own if each not in tried], sum(map(puzzles.is_own, self.moved))),
            (missed.values_list("puzzle", flat=True), len(self.solved) - len(self.moved)),
        ):
            first = next((each for each in due if each in on_offer), None)
            if first and (had < MOST_OF_A_KIND or self.theme == OWN):
                return first

        near = puzzles.level(player)
        left = [p for p in fitting if p.id not in passed and p.id not in doubtful()]
        new = [p for p in left if p.id not in tried]
        hard_to_guess = [p for p in new if puzzles.is_mostly_wrong(p.id)]
        ranked = sorted(hard_to_guess or new or left, key=lambda p: abs(p.level - near))
        return rng.choice(ranked[:NEAREST]).id if ranked else None
