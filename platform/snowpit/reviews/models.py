import gzip

import msgspec
from django.db import models
from django.db.models.functions import Now

from arena import review
from snowpit.accounts.models import Owner
from snowpit.matches.models import Match


class Review(models.Model):
    """One game's review, and its own place in the queue."""

    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        FINISHED = "finished"
        FAILED = "failed"

    match = models.ForeignKey(
        Match, on_delete=models.CASCADE, related_name="reviews", db_index=False
    )
    index = models.PositiveSmallIntegerField(help_text="Of the game, among its match's.")
    sponsor = models.ForeignKey(
        Owner,
        on_delete=models.PROTECT,
        related_name="+",
        help_text="Who asked, and so whose quota and share of the workers' time it uses.",
    )
    asked_at = models.DateTimeField(db_default=Now())
    packed_replay = models.BinaryField()
    packed_findings = models.BinaryField(default=b"")

    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED, db_index=True)
    attempt = models.PositiveIntegerField(default=0)
    failures = models.PositiveSmallIntegerField(default=0)
    worker = models.CharField(max_length=120, blank=True)
    due_at = models.DateTimeField(
        db_default=Now(), help_text="When it may be claimed or, while running, when its lease ends."
    )
    reason = models.TextField(blank=True, help_text="Why it failed, for anyone to read.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "index"], name="one_review")]

    def __str__(self) -> str:
        return f"Review of match {self.match_id}, game {self.index}"

    @property
    def is_pending(self) -> bool:
        return self.status in PENDING

    @property
    def replay(self) -> bytes:
        return gzip.decompress(self.packed_replay)

    @property
    def findings(self) -> review.Review | None:
        if self.status != self.Status.FINISHED:
            return None
        return msgspec.json.decode(gzip.decompress(self.packed_findings), type=review.Review)


PENDING = [Review.Status.QUEUED, Review.Status.RUNNING]

ALLOWED = ~models.Q(match__ladder__reviews_off=True) & ~models.Q(
    match__ladder__competition__reviews_off=True
)
"""Of a review: no organiser has turned it off."""
