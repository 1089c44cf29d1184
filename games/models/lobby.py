from django.db import models

from players.models import Player

from .matches import Match


class Invitation(models.Model):
    """Puts a waiting room on someone's home page. The link alone is enough to join."""

    class Outcome(models.TextChoices):
        OPEN = ""
        DECLINED = "declined"

    match = models.ForeignKey(Match, models.CASCADE, related_name="invitations", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="invitations")
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="invited_once", fields=["match", "player"])]

    def __str__(self) -> str:
        return f"invitation {self.pk}"


class Approval(models.Model):
    """A parent's leave for a child to play one match with outsiders; a request until granted."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="approvals", db_index=False)
    child = models.ForeignKey(Player, models.CASCADE, related_name="approvals")
    granted = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(name="approved_once", fields=["match", "child"])]

    def __str__(self) -> str:
        return f"approval {self.pk}"
