from collections.abc import Sequence
from typing import NotRequired, TypedDict

from django.db import models
from django.db.models.functions import Now

from arena import seeds, trial
from arena.games import Game, find_game
from arena.ratings.repeats import count_repeats, fingerprint
from snowpit.accounts.models import Owner, User
from snowpit.bots.models import Bot, Submission
from snowpit.ladders.models import Conditions, Ladder, Season
from snowpit.ratings.models import Rating


class FaultResult(TypedDict):
    seat: int
    kind: str
    step: int


class GameResult(TypedDict):
    """`seating` gives the entrant in each seat. The scores and ranks are by seat.

    Games that went alike have the same `digest`. The built-in games have none.
    """

    deal: int
    rotation: int
    seating: list[int]
    scores: list[int]
    ranks: list[int]
    faults: list[FaultResult]
    digest: NotRequired[str]


class Match(Conditions):
    """A match, and also its own place in the queue: the database is the only record."""

    class Purpose(models.TextChoices):
        TRIAL = "trial"
        LADDER = "ladder"
        CHALLENGE = "challenge"
        TOURNAMENT = "tournament"
        COMPARISON = "comparison"
        MILESTONE = "milestone"
        PRACTICE = "practice"

    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        FINISHED = "finished"
        CANCELLED = "cancelled"
        FAILED = "failed", "Set aside"
        VOID = "void"

    purpose = models.CharField(max_length=12, choices=Purpose)
    ladder = models.ForeignKey(
        Ladder, on_delete=models.PROTECT, null=True, blank=True, related_name="matches"
    )
    season = models.ForeignKey(
        Season, on_delete=models.PROTECT, null=True, blank=True, related_name="matches"
    )
    rules = models.PositiveSmallIntegerField()
    stand_in = models.CharField(
        max_length=64,
        default="house:random@1",
        help_text="The house bot that takes over after a fault, and guides house:search.",
    )
    deals = models.PositiveSmallIntegerField()
    skipped = models.PositiveSmallIntegerField(
        db_default=0, default=0, help_text="A practice run may leave out its first games."
    )
    most_games = models.PositiveSmallIntegerField(
        db_default=0, default=0, help_text="And it stops after this many."
    )
    seed = models.CharField(max_length=32, default=seeds.new_seed)
    public_from = models.DateTimeField(
        null=True, blank=True, help_text="Until then only its bots' owners and staff see it."
    )
    sealed = models.BooleanField(
        default=False, help_text="Nobody sees it, since another match has yet to play its seed."
    )
    created_at = models.DateTimeField(auto_now_add=True)

    # In the queue
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    priority = models.SmallIntegerField(help_text="The lowest goes first.")
    languages = models.JSONField(default=list, help_text="What a worker must be able to run.")
    sponsor = models.ForeignKey(
        Owner,
        on_delete=models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="Whose share of the workers' time it uses.",
    )
    event = models.CharField(
        max_length=40, blank=True, help_text="Such as tournament/3, whose share it uses instead."
    )
    asked_by = models.ForeignKey(
        User,
        on_delete=models.SET_NULL,
        null=True,
        blank=True,
        related_name="asked_matches",
        db_index=False,
        help_text="For a challenge, a comparison or a practice run: whose quota it uses.",
    )
    is_sparring = models.BooleanField(
        db_default=False,
        default=False,
        help_text="A practice run against someone else's bot, which counts as a challenge too.",
    )
    quota_seconds = models.FloatField(default=0, help_text="How much of that it has used.")
    seconds = models.FloatField(default=0, help_text="A worker's time; a guess until it is played.")
    games_done = models.PositiveSmallIntegerField(default=0, help_text="Counted as it is played.")
    paused_attempt = models.PositiveIntegerField(
        default=0, help_text="The last that gave way, and kept its games for the next."
    )
    attempt = models.PositiveIntegerField(default=0)
    failures = models.PositiveSmallIntegerField(default=0)
    worker = models.CharField(max_length=120, blank=True)
    due_at = models.DateTimeField(
        db_default=Now(), help_text="When it may be claimed or, while running, when its lease ends."
    )
    error = models.TextField(blank=True, help_text="Why the latest failed attempt failed.")
    game_failed = models.BooleanField(
        db_default=False, default=False, help_text="An error in the game's own code stopped it."
    )

    # Once played
    finished_at = models.DateTimeField(null=True, blank=True, db_index=True)
    games = models.PositiveSmallIntegerField(default=0)
    results: "models.JSONField[list[GameResult], list[GameResult]]" = models.JSONField(default=list)
    counted = models.BooleanField(default=False, help_text="Whether it is in the ratings.")
    stored_bytes = models.PositiveBigIntegerField(
        default=0,
        help_text="Of its replays, and any records that no seat counts; 0 once they are pruned.",
    )
    keep = models.BooleanField(default=False, help_text="Never prune its replays.")

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["status", "priority", "id"], name="match_queue"),
            models.Index(fields=["ladder", "-id"], name="match_by_ladder"),
            models.Index(
                fields=["purpose", "-id"],
                condition=~models.Q(purpose="ladder"),
                name="match_unrated",
            ),
            models.Index(
                fields=["asked_by", "created_at"],
                condition=models.Q(asked_by__isnull=False),
                name="match_asked_for",
            ),
            models.Index(
                fields=["sponsor", "status"],
                condition=models.Q(purpose="practice"),
                name="match_practice",
            ),
            models.Index(fields=["id"], condition=models.Q(failures__gt=0), name="match_troubled"),
            models.Index(
                fields=["id", "stored_bytes"],
                condition=models.Q(stored_bytes__gt=0, keep=False),
                name="match_prunable",
            ),
        ]

    def __str__(self) -> str:
        return f"Match {self.pk}"

    @property
    def game_rules(self) -> type[Game]:
        return find_game(self.game, self.rules)

    @property
    def is_unplayed(self) -> bool:
        return self.status in UNPLAYED

    @property
    def planned_games(self) -> int:
        """A trial's deals are not known until it has begun."""
        return self.most_games or (self.deals or trial.DEALS) * self.players

    @property
    def seed_hash(self) -> str:
        return seeds.seed_hash(self.seed)

    @property
    def published_seed(self) -> str | None:
        """The seed gives away every deal, so it is secret until no more can be played."""
        return self.seed if self.finished_at else None

    @property
    def has_replays(self) -> bool:
        return self.stored_bytes > 0

    @property
    def repeats(self) -> int:
        """How many of its games repeat an earlier one of its own."""
        return count_repeats(self.fingerprints(range(self.players)))

    def fingerprints(self, table: Sequence[int]) -> list[str]:
        """One for each game, or none if they have no digests. `table` has each entrant's id."""
        if not all("digest" in game for game in self.results):
            return []
        return [
            fingerprint(game["digest"], (table[entrant] for entrant in game["seating"]))
            for game in self.results
        ]

    def ranks_by_entrant(self) -> list[list[int]]:
        return [
            [rank for _, rank in sorted(zip(game["seating"], game["ranks"], strict=True))]
            for game in self.results
        ]


UNPLAYED = [Match.Status.QUEUED, Match.Status.RUNNING, Match.Status.FAILED]


class Seat(models.Model):
    """One entrant of a match. Its place at the table changes from game to game."""

    match = models.ForeignKey(Match, on_delete=models.CASCADE, related_name="seats", db_index=False)
    entrant = models.PositiveSmallIntegerField()
    submission = models.ForeignKey(
        Submission, on_delete=models.PROTECT, related_name="seats", db_index=False
    )
    rating = models.ForeignKey(
        Rating, on_delete=models.PROTECT, null=True, blank=True, related_name="seats"
    )
    score = models.FloatField(null=True, help_text="The share of its pairings that it won.")
    faults = models.PositiveSmallIntegerField(default=0)
    game_seconds = models.FloatField(default=0, help_text="A worker's time for one of its games.")
    start_seconds = models.FloatField(default=0, help_text="And to start its program.")
    cpu_ms = models.FloatField(default=0, help_text="Its own CPU time in the mean game.")
    peak_memory = models.PositiveBigIntegerField(default=0)
    record_bytes = models.PositiveBigIntegerField(
        db_default=0, default=0, help_text="Of its private records, while they are stored."
    )
    over_share = models.BooleanField(
        db_default=False, default=False, help_text="They were pruned to fit their owner's limit."
    )

    class Meta:
        ordering = ["entrant"]
        constraints = [models.UniqueConstraint(fields=["match", "entrant"], name="one_seat")]
        indexes = [
            models.Index(fields=["submission", "-match"], name="seat_by_submission"),
            models.Index(
                fields=["submission", "match", "record_bytes"],
                condition=models.Q(record_bytes__gt=0),
                name="seat_recorded",
            ),
        ]

    def __str__(self) -> str:
        return str(self.submission)

    @property
    def records_pruned(self) -> bool:
        had_any = self.match.games > 0 and not self.submission.is_house
        return had_any and (self.over_share or not self.match.has_replays)


class Ruling(models.Model):
    """A match voided or cancelled, or a bot disqualified: by whom, and why."""

    match = models.OneToOneField(Match, on_delete=models.CASCADE, null=True, blank=True)
    bot = models.OneToOneField(Bot, on_delete=models.CASCADE, null=True, blank=True)
    by = models.ForeignKey(User, on_delete=models.SET_NULL, null=True, related_name="+")
    reason = models.TextField()
    at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.match}: {self.match.status}" if self.match else f"{self.bot} disqualified"


class Share(models.Model):
    """How much of the workers' time one sponsor has had lately. See `shares`."""

    key = models.CharField(max_length=40, primary_key=True)
    seconds = models.FloatField(default=0)
    at = models.FloatField(default=0, help_text="When it had that many, as Unix time.")

    def __str__(self) -> str:
        return self.key
