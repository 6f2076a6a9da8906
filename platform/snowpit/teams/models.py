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
