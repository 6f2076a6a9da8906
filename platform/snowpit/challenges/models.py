from django.db import models

from snowpit.accounts.models import User
from snowpit.matches.models import Match


class Challenge(models.Model):
    """Who asked for a match. The quota is a person's, so that teams cannot multiply it."""

    match = models.OneToOneField(Match, on_delete=models.CASCADE)
    by = models.ForeignKey(User, on_delete=models.CASCADE, related_name="challenges")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return str(self.match)
