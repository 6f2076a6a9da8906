from datetime import datetime

from django.db import models

from snowpit.accounts.models import Owner, User


class TeamInvitation(models.Model):
    team = models.ForeignKey(Owner, on_delete=models.CASCADE, related_name="invitations")
    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="team_invitations")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["team", "user"], name="one_invitation")]

    def __str__(self) -> str:
        return f"{self.user} to {self.team}"


class Spell(models.Model):
    """A stretch of time for which someone was in a team. Marks and entries go by these."""

    team = models.ForeignKey(Owner, on_delete=models.CASCADE, related_name="spells")
    person = models.ForeignKey(Owner, on_delete=models.CASCADE, related_name="team_spells")
    joined_at = models.DateTimeField(null=True, help_text="Empty if it was before any record.")
    left_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{self.person} in {self.team}"

    def overlaps(self, since: datetime, until: datetime) -> bool:
        return (self.joined_at or until) <= until and (self.left_at or since) >= since
