from math import ceil

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from snowpit.bots.models import Submission
from snowpit.competitions.models import Competition, Membership
from snowpit.ladders.models import Ladder
from snowpit.matches.models import Match


class SignInLink(models.Model):
    """Opens an account that a roster made, until the student chooses a password."""

    member = models.OneToOneField(Membership, on_delete=models.CASCADE, related_name="link")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"A link for {self.member}"


class Milestone(models.Model):
    ladder = models.ForeignKey(Ladder, on_delete=models.CASCADE, related_name="milestones")
    title = models.CharField(max_length=80)
    reference = models.ForeignKey(Submission, on_delete=models.PROTECT, related_name="+")
    deadline = models.DateTimeField()
    target = models.PositiveSmallIntegerField(
        "score to pass (%)",
        default=50,
        validators=[MinValueValidator(1), MaxValueValidator(100)],
        help_text="The share of its pairings with the bot to beat that a bot wins. A tie is half.",
    )
    games = models.PositiveSmallIntegerField(
        "games in the test",
        default=400,
        validators=[MinValueValidator(2), MaxValueValidator(5000)],
        help_text="400 measure a score to about 5 points either way, and 1,600 to half that.",
    )
    points = models.FloatField(
        default=10,
        db_default=10,
        validators=[MinValueValidator(0), MaxValueValidator(10_000)],
        help_text="What a pass is worth in the files for Canvas and Moodle.",
    )
    notice = models.TextField(blank=True, help_text="What an upgrade did to its bot to beat.")

    class Meta:
        ordering = ["deadline", "pk"]

    def __str__(self) -> str:
        return self.title

    @property
    def competition(self) -> Competition:
        assert self.ladder.competition, "a milestone is set only on a competition's ladder"
        return self.ladder.competition

    def deals_for(self, games: int) -> int:
        return ceil(games / self.ladder.players)


class Extension(models.Model):
    milestone = models.ForeignKey(Milestone, on_delete=models.CASCADE, related_name="extensions")
    member = models.ForeignKey(Membership, on_delete=models.CASCADE, related_name="extensions")
    deadline = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["milestone", "member"], name="one_extension_a_student")
        ]

    def __str__(self) -> str:
        return f"{self.member}, {self.milestone}"


class HandedIn(models.Model):
    """An upload that an organiser made for a student. For its milestone it counts as on time."""

    member = models.ForeignKey(Membership, on_delete=models.CASCADE, related_name="hand_ins")
    milestone = models.ForeignKey(Milestone, on_delete=models.CASCADE, null=True, related_name="+")
    submission = models.ForeignKey(Submission, on_delete=models.CASCADE, related_name="+")
    fingerprint = models.CharField(max_length=64, help_text="Of the files, as they were given.")

    def __str__(self) -> str:
        return f"{self.submission}, for {self.member}"


class Series(models.Model):
    """A fixed number of fresh deals between one upload and a milestone's reference."""

    milestone = models.ForeignKey(Milestone, on_delete=models.CASCADE, related_name="series")
    submission = models.ForeignKey(Submission, on_delete=models.PROTECT, related_name="+")
    final = models.BooleanField(help_text="The test that counts, rather than an estimate.")
    deals = models.PositiveSmallIntegerField()
    matches = models.ManyToManyField(Match, related_name="+")

    # Of the matches played so far
    games = models.PositiveSmallIntegerField(default=0)
    repeats = models.PositiveSmallIntegerField(
        db_default=0, default=0, help_text="Those of its games that repeat an earlier one."
    )
    faults = models.PositiveSmallIntegerField(default=0)
    score = models.FloatField(null=True)
    margin = models.FloatField(null=True, help_text="Half the width of the 95% interval.")
    finished = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "series"
        constraints = [
            models.UniqueConstraint(fields=["milestone", "submission", "final"], name="one_series")
        ]

    def __str__(self) -> str:
        return f"{self.submission}, {self.milestone}"

    @property
    def percent(self) -> float:
        # Rounded, or a mean of thirds could miss a target that it meets exactly.
        return round(100 * (self.score or 0), 6)

    @property
    def percent_interval(self) -> tuple[float, float]:
        margin = 100 * (self.margin or 0)
        return max(0, self.percent - margin), min(100, self.percent + margin)


class Mark(models.Model):
    """Made at a student's deadline. It has no test if they had no upload that could play."""

    milestone = models.ForeignKey(Milestone, on_delete=models.CASCADE, related_name="marks")
    member = models.ForeignKey(Membership, on_delete=models.CASCADE, related_name="marks")
    test = models.ForeignKey(Series, on_delete=models.CASCADE, null=True, related_name="marks")
    disqualified = models.ForeignKey(
        Submission,
        on_delete=models.PROTECT,
        null=True,
        related_name="+",
        help_text="The upload that would have been tested.",
    )
    told = models.BooleanField(
        default=False, db_default=True, help_text="Whether its student has had a notice of it."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["milestone", "member"], name="one_mark")]

    def __str__(self) -> str:
        return f"{self.member}, {self.milestone}"
