from django.db import models

from snowpit.accounts.models import User
from snowpit.competitions.models import Competition


class Announcement(models.Model):
    competition = models.ForeignKey(
        Competition, on_delete=models.CASCADE, related_name="announcements"
    )
    title = models.CharField(max_length=120)
    text = models.TextField(max_length=4000, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title


class Notice(models.Model):
    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="notices")
    key = models.CharField(max_length=120, help_text="Nobody is told one thing twice.")
    text = models.TextField()
    path = models.CharField(max_length=200, help_text="The page that says more.")
    announcement = models.ForeignKey(
        Announcement, on_delete=models.CASCADE, null=True, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)
    is_read = models.BooleanField(default=False)
    mail_at = models.DateTimeField(null=True, db_index=True, help_text="Empty if none is owed.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="told_once")]

    def __str__(self) -> str:
        return self.text


class Subscription(models.Model):
    """A wish for notices by mail, at an address that its owner has shown to be theirs."""

    user = models.OneToOneField(User, on_delete=models.CASCADE, related_name="subscription")
    email = models.EmailField()

    def __str__(self) -> str:
        return self.email
