from django.db import models

from arena.ratings.elo import START, interval, is_provisional
from arena.ratings.matchmaking import MOST_FRUITLESS
from snowpit.accounts.models import Owner
from snowpit.bots.models import Submission
from snowpit.ladders.models import Season


class Rating(models.Model):
    """How one owner's program does in one season.

    The same files keep their rating when uploaded again, so nobody can retry for a lucky start.
    """

    season = models.ForeignKey(Season, on_delete=models.CASCADE, related_name="ratings")
    owner = models.ForeignKey(Owner, on_delete=models.PROTECT, related_name="ratings")
    digest = models.CharField(max_length=64)
    value = models.FloatField(default=START)
    margin = models.FloatField(null=True, help_text="Half the width of the 95% interval.")
    own_margin = models.FloatField(null=True, help_text="The same, were all other ratings exact.")
    held = models.FloatField(null=True, help_text="A house bot's measured rating.")
    is_boss = models.BooleanField(default=False)
    league = models.CharField(max_length=20, blank=True)
    boss_to_play = models.ForeignKey(
        "self", on_delete=models.DO_NOTHING, null=True, related_name="+", db_index=False
    )
    games = models.PositiveIntegerField(default=0)
    repeats = models.PositiveIntegerField(
        db_default=0, default=0, help_text="Those of its games that repeat an earlier one."
    )
    fruitless = models.PositiveIntegerField(
        db_default=0, default=0, help_text="How many of its latest matches brought no new game."
    )
    faults = models.PositiveIntegerField(default=0)
    disqualified = models.BooleanField(default=False)
    game_seconds = models.FloatField(default=0, help_text="A worker's time for one game, lately.")
    start_seconds = models.FloatField(default=0, help_text="And to start the program.")
    charted_games = models.PositiveIntegerField(default=0, help_text="At its latest point.")
    charted_value = models.FloatField(default=START)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["season", "owner", "digest"], name="one_rating")
        ]

    def __str__(self) -> str:
        return f"{self.value:.0f}"

    @property
    def provisional(self) -> bool:
        return is_provisional(self.games - self.repeats, self.margin)

    @property
    def is_spent(self) -> bool:
        """Whether the ladder has given up on matches for its sake."""
        return self.fruitless >= MOST_FRUITLESS

    @property
    def is_held(self) -> bool:
        """Whether the fit has put it at its `held` value."""
        return self.margin == 0

    @property
    def interval(self) -> tuple[float, float] | None:
        return interval(self.value, self.margin)


class Entry(models.Model):
    """A submission's place in a season."""

    season = models.ForeignKey(Season, on_delete=models.CASCADE, related_name="entries")
    submission = models.ForeignKey(Submission, on_delete=models.PROTECT, related_name="entries")
    rating = models.ForeignKey(Rating, on_delete=models.CASCADE, related_name="entries")
    listed = models.BooleanField(default=True, help_text="Whether it is in the standings.")

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["season", "submission"], name="one_entry")]

    def __str__(self) -> str:
        return str(self.submission)


class HeadToHead(models.Model):
    """How often `first` finished above, level with and below `second`, whose id is greater."""

    season = models.ForeignKey(Season, on_delete=models.CASCADE, related_name="head_to_heads")
    first = models.ForeignKey(Rating, on_delete=models.CASCADE, related_name="+", db_index=False)
    second = models.ForeignKey(Rating, on_delete=models.CASCADE, related_name="+")
    wins = models.PositiveIntegerField(default=0)
    ties = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)
    repeats = models.PositiveIntegerField(db_default=0)
    matches_won = models.PositiveIntegerField(db_default=0)
    matches_tied = models.PositiveIntegerField(db_default=0)
    matches_lost = models.PositiveIntegerField(db_default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["first", "second"], name="one_total")]

    def __str__(self) -> str:
        return f"+{self.wins} ={self.ties} -{self.losses}"


class DistinctGame(models.Model):
    """A game that has been played in an open season. The built-in games need no such rows."""

    season = models.ForeignKey(
        Season, on_delete=models.CASCADE, related_name="distinct_games", db_index=False
    )
    fingerprint = models.CharField(max_length=12)
    times = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "fingerprint"], name="one_game")]

    def __str__(self) -> str:
        return self.fingerprint


class RatingPoint(models.Model):
    """A moment in a rating's history."""

    rating = models.ForeignKey(Rating, on_delete=models.CASCADE, related_name="points")
    at = models.DateTimeField(auto_now_add=True)
    games = models.PositiveIntegerField()
    value = models.FloatField()
    margin = models.FloatField()

    def __str__(self) -> str:
        return f"{self.value:.0f} after {self.games} games"
