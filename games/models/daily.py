from django.db import models


class DailyDeal(models.Model):
    """The deck that everyone plays on one day. It is shuffled when the first of them asks."""

    day = models.DateField(unique=True)
    deck = models.CharField(max_length=52 * 3, editable=False)
    # The whole deal with the owl in the player's seat, once somebody has wanted to see it.
    owls_plays = models.TextField(blank=True)

    def __str__(self) -> str:
        return str(self.day)
