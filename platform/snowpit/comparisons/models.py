from typing import TypedDict

from django.db import models

from arena.ratings.sequential import Reading, SequentialTest
from snowpit.accounts.models import User
from snowpit.bots.models import Submission
from snowpit.matches.models import Match


class WideDeal(TypedDict):
    """Each version's score in one deal. `index` is its widest game, in either match."""

    new_match: int
    old_match: int
    index: int
    new_score: float
    old_score: float


class Comparison(models.Model):
    class Status(models.TextChoices):
        RUNNING = "running"
        FINISHED = "finished"
        STOPPED = "stopped"
        FAILED = "failed"

    by = models.ForeignKey(User, on_delete=models.SET_NULL, null=True, related_name="comparisons")
    new = models.ForeignKey(Submission, on_delete=models.PROTECT, related_name="+")
    old = models.ForeignKey(Submission, on_delete=models.PROTECT, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.RUNNING, db_index=True)
    notice = models.TextField(blank=True, help_text="Why it was stopped, if not by its owner.")
    most_games = models.PositiveIntegerField()
    created_at = models.DateTimeField(auto_now_add=True)

    # Of the pairs counted so far
    totals = models.JSONField(default=dict, help_text="Those of its sequential test.")
    games = models.PositiveIntegerField(default=0, help_text="Both versions' together.")
    repeats = models.PositiveIntegerField(
        db_default=0, default=0, help_text="Those of its games that repeat an earlier one."
    )
    new_faults = models.PositiveIntegerField(default=0)
    old_faults = models.PositiveIntegerField(default=0)
    widest: "models.JSONField[list[WideDeal], list[WideDeal]]" = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"{self.new} against v{self.old.version}"

    @property
    def test(self) -> SequentialTest:
        return SequentialTest(**self.totals)

    @property
    def reading(self) -> Reading:
        return self.test.reading()

    @property
    def is_running(self) -> bool:
        return self.status == self.Status.RUNNING


class Pair(models.Model):
    """Two matches that differ only in entrant 0. Both are sealed until both have been played."""

    comparison = models.ForeignKey(Comparison, on_delete=models.CASCADE, related_name="pairs")
    new = models.OneToOneField(Match, on_delete=models.PROTECT, related_name="+")
    old = models.OneToOneField(Match, on_delete=models.PROTECT, related_name="+")
    counted = models.BooleanField(default=False)
    fingerprints = models.JSONField(
        null=True, help_text="Of the new version's games and the old's, if any could be a repeat."
    )

    def __str__(self) -> str:
        return f"{self.new} and {self.old}"
