from django.db import models

from snowpit.accounts.models import Owner
from snowpit.ladders.models import Ladder

HOUSE_LANGUAGE = "house"


class RealBots(models.Manager["Bot"]):
    def get_queryset(self) -> models.QuerySet["Bot"]:
        return super().get_queryset().filter(is_practice=False)


class RealVersions(models.Manager["Submission"]):
    def get_queryset(self) -> models.QuerySet["Submission"]:
        return super().get_queryset().filter(practice_key="")


class Bot(models.Model):
    ladder = models.ForeignKey(Ladder, on_delete=models.PROTECT, related_name="bots")
    owner = models.ForeignKey(Owner, on_delete=models.PROTECT, related_name="bots")
    name = models.CharField(max_length=40)
    created_at = models.DateTimeField(auto_now_add=True)
    disqualified = models.BooleanField(default=False)
    is_practice = models.BooleanField(
        db_default=False,
        default=False,
        editable=False,
        help_text="It only holds the programs of its owner's practice runs on this ladder.",
    )

    # A query has to ask for practice by name, so that no list or count shows it by oversight.
    objects = RealBots()
    with_practice = models.Manager["Bot"]()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["owner", "ladder", "name"], name="bot_names_differ")
        ]

    def __str__(self) -> str:
        return self.name


class Submission(models.Model):
    """One version of a bot, or the program of one practice run."""

    class Status(models.TextChoices):
        PENDING = "pending"
        ACTIVE = "active"
        REJECTED = "rejected"
        RETIRED = "retired"
        SUSPENDED = "suspended"

    class Stage(models.TextChoices):
        """How far its judging has got, apart from the verdict."""

        QUEUED = "queued"
        BUILDING = "building"
        TRIAL = "trial"
        DONE = "done"

    bot = models.ForeignKey(Bot, on_delete=models.CASCADE, related_name="submissions")
    version = models.PositiveIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.QUEUED)
    passed = models.BooleanField(default=False, help_text="Whether it passed its trial.")
    reason = models.TextField(
        blank=True, help_text="Why it was rejected (for its owner), or suspended (for anyone)."
    )
    filename = models.CharField(max_length=255, blank=True)
    language = models.CharField(max_length=40, blank=True)
    entry = models.TextField(blank=True)
    digest = models.CharField(
        max_length=64,
        blank=True,
        db_index=True,
        help_text="The same however it is named or packed.",
    )
    archive = models.CharField(
        max_length=64, blank=True, help_text="The hash of the stored source."
    )
    size = models.PositiveBigIntegerField(default=0, help_text="Bytes of stored source.")
    build_size = models.PositiveBigIntegerField(default=0, help_text="And of its stored build.")
    unpacked_size = models.PositiveBigIntegerField(
        default=0, help_text="On a worker's disk; 0 if it is from before that was counted."
    )
    created_at = models.DateTimeField(auto_now_add=True)
    practice_key = models.CharField(
        max_length=32,
        blank=True,
        db_default="",
        default="",
        editable=False,
        help_text="Names a practice run's source, which is soon deleted and so is never shared.",
    )

    objects = RealVersions()
    with_practice = models.Manager["Submission"]()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["bot", "version"], name="versions_differ"),
            models.UniqueConstraint(
                fields=["bot"], condition=models.Q(status="active"), name="one_active_version"
            ),
        ]

    def __str__(self) -> str:
        return str(self.bot) if self.is_practice else f"{self.bot} v{self.version}"

    @property
    def is_practice(self) -> bool:
        return bool(self.practice_key)

    @property
    def is_house(self) -> bool:
        return self.language == HOUSE_LANGUAGE

    @property
    def source_file(self) -> str:
        """Its name in the store."""
        if self.is_practice:
            return f"practice/{self.practice_key}.zip"
        return f"sources/{self.archive}.zip"
