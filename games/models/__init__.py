from .deals import Deal, DealScore, Play, Review, Trick
from .events import Event
from .lobby import Approval, Invitation
from .matches import Match, Seat, Status
from .notifications import Notification, Recipient, Subscription, Told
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
    "Notification",
    "Play",
    "Rating",
    "Recipient",
    "Review",
    "Seat",
    "Server",
    "Status",
    "Subscription",
    "Told",
    "Trick",
    "Visit",
]
