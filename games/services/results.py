"""What a match's end changes outside the match."""

from games.models import Match


def record_result(match: Match) -> None:
    """Runs once for each match played here, in the transaction that ends it."""
    match.invitations.all().delete()
