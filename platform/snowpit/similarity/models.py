import msgspec
from django.db import models

from arena.similarity import Ranking
from snowpit.ladders.models import Ladder


class Report(models.Model):
    ladder = models.OneToOneField(Ladder, on_delete=models.CASCADE, related_name="+")
    is_wanted = models.BooleanField(default=False)
    held_until = models.DateTimeField(null=True, help_text="By the scheduler that is making it.")
    basis = models.CharField(max_length=64, blank=True, help_text="A hash of what was compared.")
    stored_ranking = models.JSONField(null=True)
    made_at = models.DateTimeField(null=True)
    failed_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Similarity on {self.ladder}"

    @property
    def ranking(self) -> Ranking:
        return msgspec.convert(self.stored_ranking, Ranking) if self.made_at else Ranking([], 0, [])


class Handout(models.Model):
    """Code that the organisers gave to everyone, and that so counts for nothing."""

    ladder = models.ForeignKey(Ladder, on_delete=models.CASCADE, related_name="handouts")
    name = models.CharField(max_length=255)
    files = models.JSONField(help_text="Each one's text, by its path.")

    def __str__(self) -> str:
        return self.name
