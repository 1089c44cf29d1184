from .deals import Deal, DealScore, Play, Review, Trick
from .events import Event
from .lobby import Approval, Invitation
from .matches import Match, Seat, Status
from .presence import Server, Visit
from .results import DayTally, Rating

__all__ = [
    "Approval",
    "DayTally",
    "Deal",
    "DealScore",
    "Event",
    "Invitation",
    "Match",
    "Play",
    "Rating",
    "Review",
    "Seat",
    "Server",
    "Status",
    "Trick",
    "Visit",
]
