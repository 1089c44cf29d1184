from .deals import Deal, DealScore, Play, Review, Trick
from .lobby import Approval, Invitation
from .matches import Match, Seat, Status
from .presence import Server, Visit

__all__ = [
    "Approval",
    "Deal",
    "DealScore",
    "Invitation",
    "Match",
    "Play",
    "Review",
    "Seat",
    "Server",
    "Status",
    "Trick",
    "Visit",
]
