from django.db import models

from players.models import Player

from .matches import Match


class Invitation(models.Model):
    """How a waiting room stands to someone with no seat in it. Its link is enough to join."""

    class Outcome(models.TextChoices):
        OPEN = ""
        DECLINED = "declined"
        REMOVED = "removed"
        CALLED_OFF = "called_off"

    match = models.ForeignKey(Match, models.CASCADE, related_name="invitations", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="invitations")
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="invited_once", fields=["match", "player"])]

    def __str__(self) -> str:
        return f"invitation {self.pk}"


class Approval(models.Model):
    """A parent's answer on a child's playing one match with an outsider; until then, a request."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="approvals", db_index=False)
    child = models.ForeignKey(Player, models.CASCADE, related_name="approvals")
    # With nobody named, it is for whoever comes.
    person = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    # Those who would play on that person's device, as they were typed.
    typed_names = models.JSONField(default=list)
    asked_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    granted = models.BooleanField(default=False)
    refused = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="answered_once", fields=["match", "child", "person"])
        ]

    def __str__(self) -> str:
        return f"approval {self.pk}"
