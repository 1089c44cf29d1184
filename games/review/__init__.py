"""Hints, and the review of a finished deal. Both judge only by what a seat could know."""

from .advice import Advice, hint
from .reasons import REASONS, Reason
from .report import decisions, summarise
from .verdicts import Verdict, judge

__all__ = ["REASONS", "Advice", "Reason", "Verdict", "decisions", "hint", "judge", "summarise"]
