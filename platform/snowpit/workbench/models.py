import json

from django.db import models

from snowpit.accounts.models import Owner, User
from snowpit.bots.models import Submission
from snowpit.ladders.models import Ladder
from snowpit.matches.models import Match
from snowpit.names import LONGEST_NAME

Files = dict[str, str]
"""Texts by path."""


class Draft(models.Model):
    owner = models.ForeignKey(Owner, on_delete=models.CASCADE, related_name="drafts")
    ladder = models.ForeignKey(Ladder, on_delete=models.CASCADE, related_name="+")
    name = models.CharField(max_length=LONGEST_NAME)
    language = models.CharField(max_length=40, help_text="The one that it began in.")
    # Text, since PostgreSQL's JSON cannot hold every character that can be pasted.
    content = models.TextField(help_text="Its files, as JSON.")
    size = models.PositiveIntegerField()
    source = models.ForeignKey(
        Submission,
        on_delete=models.SET_NULL,
        null=True,
        related_name="+",
        help_text="The version that it was opened on, which holds its `kept` files.",
    )
    kept: "models.JSONField[list[str], list[str]]" = models.JSONField(
        default=list, help_text="The names of files that cannot be edited."
    )
    follows = models.ForeignKey(
        Submission,
        on_delete=models.SET_NULL,
        null=True,
        related_name="+",
        help_text="The version that it was opened on, or was last submitted as.",
    )
    revision = models.PositiveIntegerField(default=1)
    submitted_revision = models.PositiveIntegerField(default=0)
    saved_at = models.DateTimeField(auto_now=True)
    saved_by = models.ForeignKey(User, on_delete=models.SET_NULL, null=True, related_name="+")
    saved_in = models.CharField(max_length=40, blank=True, help_text="The browser tab's own id.")

    def __str__(self) -> str:
        return self.name

    @property
    def files(self) -> Files:
        return dict(json.loads(self.content))


class Run(models.Model):
    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        FINISHED = "finished"
        REJECTED = "rejected"

    by = models.ForeignKey(User, on_delete=models.CASCADE, related_name="runs")
    ladder = models.ForeignKey(Ladder, on_delete=models.CASCADE, related_name="+")
    draft = models.ForeignKey(Draft, on_delete=models.SET_NULL, null=True, related_name="runs")
    program = models.OneToOneField(Submission, on_delete=models.CASCADE, related_name="+")
    match = models.OneToOneField(
        Match,
        on_delete=models.CASCADE,
        null=True,
        related_name="+",
        help_text="It has none if it was rejected before it reached the queue.",
    )
    repeats = models.ForeignKey(
        Match,
        on_delete=models.SET_NULL,
        null=True,
        related_name="+",
        help_text="The match whose deals it plays again.",
    )
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Run {self.pk}"

    @property
    def reason(self) -> str | None:
        """Why it was not played."""
        if self.match is None or self.program.status == Submission.Status.REJECTED:
            return self.program.reason
        if self.match.game_failed:
            return self.match.ruling.reason
        if self.match.status == Match.Status.FAILED:
            return "An error of ours kept stopping it, through no fault of your bot. Run it again."
        if self.match.status == Match.Status.CANCELLED:
            if hasattr(self.match, "ruling"):
                return f"It was cancelled: {self.match.ruling.reason}"
            return "It was cancelled, since its ladder closed or one of its opponents has gone."
        return None

    @property
    def status(self) -> Status:
        if self.match is None or self.reason is not None:
            return Run.Status.REJECTED
        return Run.Status.FINISHED if self.match.finished_at else Run.Status(self.match.status)
