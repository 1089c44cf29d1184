"""The house rules, and how a match goes from deal to deal."""

from collections.abc import Sequence
from dataclasses import dataclass

from .errors import GameError, gettext_noop

# A change to any rule takes a new version, so that stored matches replay as they were played.
RULES_VERSION = 1
PLAYER_COUNTS = range(2, 5)
TARGETS = range(1, 52)
HAND_SIZE = 4
PLAYS_IN_A_DEAL = 48


@dataclass(frozen=True, slots=True)
class Rules:
    target: int = 11
    must_capture: bool = False
    version: int = RULES_VERSION

    def __post_init__(self) -> None:
        if self.target not in TARGETS:
            raise GameError(gettext_noop("The target must be from 1 to 51 points."))
        if self.version != RULES_VERSION:
            raise GameError(
                gettext_noop("Version %(version)s of the rules needs a newer Szpaczki."),
                version=self.version,
            )

    def winner(self, totals: Sequence[int]) -> int | None:
        """Who has won the match with these totals after a whole deal, if anyone."""
        best = sole_leader(totals)
        return best if best is not None and totals[best] >= self.target else None


def sole_leader(counts: Sequence[int]) -> int | None:
    """The seat with the highest count, or None when first place is shared."""
    highest = max(counts)
    return counts.index(highest) if counts.count(highest) == 1 else None


def seat_after(seat: int, players: int) -> int:
    return (seat + 1) % players


def seat_of_play(number: int, dealer: int, players: int) -> int:
    """Who makes a deal's play of this number, counting from 1."""
    return (dealer + number) % players
