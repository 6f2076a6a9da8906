from datetime import datetime
from functools import cached_property
from zoneinfo import ZoneInfo, available_timezones

import msgspec
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from arena import seeds, tournaments
from arena.match import MOST_DEALS
from arena.tournaments import FORMATS, MOST_ENTRANTS, Placing, Plan, Result
from arena.tournaments.formats import Rules
from snowpit.accounts.models import Owner, User
from snowpit.bots.models import Submission
from snowpit.ladders.models import Conditions, Ladder
from snowpit.matches.models import Match

FORMAT_CHOICES = [(name, rules.TITLE) for name, rules in FORMATS.items()]


def validate_time_zone(name: str) -> None:
    if name not in available_timezones():
        raise ValidationError(f"There is no time zone {name!r}. Give one such as Europe/Paris.")


class Tournament(Conditions):
    """Its conditions and rules are its ladder's as they were when it was announced."""

    class Status(models.TextChoices):
        OPEN = "open"
        RUNNING = "running"
        PAUSED = "paused"
        FINISHED = "finished"
        CANCELLED = "cancelled"

    class Entry(models.TextChoices):
        SIGN_UP = "sign-up", "By signing up"
        STANDINGS = "standings", "From the ladder's standings at the deadline"

    ladder = models.ForeignKey(Ladder, on_delete=models.PROTECT, related_name="tournaments")
    rules = models.PositiveSmallIntegerField()
    title = models.CharField(max_length=80)
    description = models.TextField(blank=True, max_length=5000)
    format = models.CharField(max_length=12, choices=FORMAT_CHOICES, default="round-robin")
    entry = models.CharField(max_length=10, choices=Entry, default=Entry.SIGN_UP)
    top = models.PositiveSmallIntegerField(
        "how many qualify",
        null=True,
        blank=True,
        validators=[MinValueValidator(2), MaxValueValidator(MOST_ENTRANTS)],
        help_text="For entry from the standings. Leave it empty to take everyone.",
    )
    time_zone = models.CharField(max_length=64, validators=[validate_time_zone])
    deadline = models.DateTimeField(help_text="For entries, and for the uploads that may play.")
    starts_at = models.DateTimeField(
        "start", null=True, blank=True, help_text="Leave it empty to start it yourself."
    )
    budget_minutes = models.PositiveIntegerField(
        "time budget (minutes)",
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(100_000)],
        help_text="It is sized to take at most this long. Leave it empty for the usual size.",
    )
    deals = models.PositiveSmallIntegerField(
        "deals in a match",
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MOST_DEALS)],
        help_text="Each is played once from every seat. Leave it empty to have it chosen.",
    )
    held_back = models.BooleanField(
        "hold the results back",
        default=False,
        help_text="Only organisers see any result, until one of them releases all.",
    )
    lot = models.CharField(max_length=32, default=seeds.new_seed)
    created_at = models.DateTimeField(auto_now_add=True)

    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN, db_index=True)
    notice = models.TextField(blank=True, help_text="What keeps it from starting.")
    qualified_at = models.DateTimeField(null=True, blank=True)
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    # Once it has started
    filler = models.ForeignKey(
        Submission, on_delete=models.PROTECT, null=True, blank=True, related_name="+"
    )
    stored_plan = models.JSONField(null=True, blank=True)
    planned_matches = models.PositiveIntegerField(default=0)
    planned_seconds = models.FloatField(default=0, help_text="Of one worker.")
    stored_places = models.JSONField(default=list, blank=True)

    def __str__(self) -> str:
        return self.title

    def clean(self) -> None:
        if self.starts_at and self.deadline and self.starts_at < self.deadline:
            raise ValidationError({"starts_at": "It cannot start before its deadline."})
        if self.top and self.entry != self.Entry.STANDINGS:
            raise ValidationError({"top": "This is only for entry from the standings."})

    @property
    def format_rules(self) -> Rules:
        return FORMATS[self.format_name]

    @property
    def format_name(self) -> tournaments.Format:
        return next(name for name in FORMATS if name == self.format)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def plan(self) -> Plan:
        return msgspec.convert(self.stored_plan, Plan)

    @property
    def places(self) -> list[Placing]:
        return msgspec.convert(self.stored_places, list[Placing])

    @property
    def is_under_way(self) -> bool:
        return self.status in (self.Status.RUNNING, self.Status.PAUSED)

    @property
    def has_yet_to_qualify(self) -> bool:
        """Whether its entrants are still to be taken from the standings."""
        return self.entry == self.Entry.STANDINGS and not self.qualified_at

    def in_words(self, moment: datetime) -> str:
        local = moment.astimezone(self.zone)
        zone = f"{local:%Z}" if self.time_zone == "UTC" else f"{local:%Z} ({self.time_zone})"
        return f"{local:%a} {local.day} {local:%b %Y, %H:%M} {zone}"

    def lock(self) -> None:
        """Its ladder's, until the transaction ends, and then read it afresh."""
        ladder = self.ladder
        ladder.lock()
        self.refresh_from_db()
        self.ladder = ladder


class Entrant(models.Model):
    class Status(models.TextChoices):
        ENTERED = "entered"
        WITHDRAWN = "withdrawn"
        DISQUALIFIED = "disqualified"
        LEFT_OUT = "left-out", "Left out"

    tournament = models.ForeignKey(Tournament, on_delete=models.CASCADE, related_name="entrants")
    owner = models.ForeignKey(Owner, on_delete=models.PROTECT, related_name="+")
    status = models.CharField(max_length=12, choices=Status, default=Status.ENTERED)
    reason = models.TextField(blank=True, help_text="Why it is out. Everyone can read it.")
    by = models.ForeignKey(User, on_delete=models.SET_NULL, null=True, related_name="+")
    pinned = models.ForeignKey(Submission, on_delete=models.PROTECT, null=True, related_name="+")
    entered_at = models.DateTimeField(auto_now_add=True)

    # Once it has started
    submission = models.ForeignKey(
        Submission, on_delete=models.PROTECT, null=True, related_name="+"
    )
    number = models.PositiveSmallIntegerField(null=True, help_text="Its seed, from 0.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "owner"], name="one_entry_an_owner"),
            models.UniqueConstraint(fields=["tournament", "number"], name="seeds_differ"),
        ]

    def __str__(self) -> str:
        return str(self.owner)


class Extension(models.Model):
    """A later deadline for one owner. The tournament does not start before it."""

    tournament = models.ForeignKey(Tournament, on_delete=models.CASCADE, related_name="extensions")
    owner = models.ForeignKey(Owner, on_delete=models.PROTECT, related_name="+")
    deadline = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "owner"], name="one_extension")
        ]

    def __str__(self) -> str:
        return f"{self.owner}'s extension"


class Table(models.Model):
    """A table of the draw, and the one match that decides it.

    A table that must be played again is struck and a new row made, so every match keeps its row.
    """

    tournament = models.ForeignKey(Tournament, on_delete=models.CASCADE, related_name="tables")
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    seats = models.JSONField(help_text="Entrants' numbers, and -1 for a house bot.")
    deals = models.PositiveSmallIntegerField(help_text="0 if there is nothing to play for.")
    match = models.OneToOneField(Match, on_delete=models.PROTECT, null=True, related_name="table")
    result = models.JSONField(null=True)
    settled = models.BooleanField(default=False, help_text="It has its result, or is a bye.")
    struck = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "round", "number"],
                condition=models.Q(struck=False),
                name="a_table_counts_once",
            )
        ]
        indexes = [models.Index(fields=["tournament", "settled"], name="unsettled_tables")]

    def __str__(self) -> str:
        return f"Round {self.round + 1}, table {self.number + 1}"

    @cached_property
    def drawn(self) -> tournaments.Seating:
        result = msgspec.convert(self.result, Result | None)
        return tournaments.Seating(self.round, self.number, tuple(self.seats), self.deals, result)
