from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from arena.games import Game, NoSuchGame, find_game
from arena.games.registry import is_openspiel
from arena.house import stand_in
from arena.probing import probe
from arena.ratings.gaps import read_gaps
from arena.referee.player import Allowance

LONGEST_VARIANT = 200
_DEFAULT = Allowance()


def _between(least: int, most: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(least), MaxValueValidator(most)]


class Conditions(models.Model):
    """What is played, and what each bot may use. A match keeps its own copy."""

    game = models.CharField(max_length=60)
    variant = models.CharField(max_length=LONGEST_VARIANT, blank=True)
    players = models.PositiveSmallIntegerField()
    startup_ms = models.PositiveIntegerField(
        "CPU time to start (ms)", default=_DEFAULT.startup_ms, validators=_between(100, 60_000)
    )
    game_ms = models.PositiveIntegerField(
        "CPU time a game (ms)", default=_DEFAULT.game_ms, validators=_between(10, 600_000)
    )
    increment_ms = models.PositiveIntegerField(
        "CPU time a move (ms)", default=_DEFAULT.increment_ms, validators=_between(0, 10_000)
    )
    memory_mb = models.PositiveIntegerField(
        "memory (MiB)", default=_DEFAULT.memory_mb, validators=_between(64, 16_384)
    )

    class Meta:
        abstract = True

    @property
    def allowance(self) -> Allowance:
        return Allowance(self.startup_ms, self.game_ms, self.increment_ms, self.memory_mb)

    def conditions(self) -> dict[str, object]:
        return {field.name: getattr(self, field.name) for field in Conditions._meta.fields}


class Ladder(Conditions):
    slug = models.SlugField(unique=True)
    title = models.CharField(max_length=80)
    description = models.TextField(blank=True)
    is_open = models.BooleanField("open", default=True, help_text="Takes uploads, and plays.")
    reviews_off = models.BooleanField(
        "turn reviews off",
        default=False,
        db_default=False,
        help_text="Nobody can ask for the master's review of a game, or see one that was made.",
    )
    competition = models.ForeignKey(
        "competitions.Competition",
        on_delete=models.PROTECT,
        null=True,
        blank=True,
        editable=False,
        related_name="ladders",
        help_text="If it has one, only that competition's members see it.",
    )

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.title

    def clean(self) -> None:
        try:
            if self._state.adding and self.variant and is_openspiel(self.game):
                probe(self.game, self.players, self.variant)
            game = self.game_rules(self.players, self.variant or None)
            if self.is_open:
                # A broken greedy.py or gaps.toml is told here, not on saving.
                stand_in(self.game_rules)
                read_gaps(self.game_rules)
        except NoSuchGame as error:
            raise ValidationError(str(error)) from None
        if self.players in game.unrated_sizes:
            raise ValidationError(
                f"With {self.players} players the seats decide {game.title}, so it cannot be rated."
            )
        if len(game.variant) > LONGEST_VARIANT:
            raise ValidationError(f"Written out, the variant is over {LONGEST_VARIANT} characters.")
        self.variant = game.variant

    @property
    def game_rules(self) -> type[Game]:
        return find_game(self.game)

    @property
    def season(self) -> "Season":
        """The latest, which is the one in play unless the ladder has closed."""
        return self.seasons.latest("number")

    def lock(self) -> None:
        """Until the transaction ends, and then read it afresh.

        Whatever changes a ladder's bots or ratings takes this lock first, so none can deadlock.
        """
        self.refresh_from_db(from_queryset=Ladder.objects.select_for_update(no_key=True))

    @staticmethod
    def lock_by_id(pk: int) -> None:
        """The same lock, for a caller that has no use for the row."""
        Ladder.objects.select_for_update(no_key=True).values_list("pk").get(pk=pk)


class Season(models.Model):
    """A stretch of a ladder under one set of rules and one anchor. Ratings belong to it."""

    ladder = models.ForeignKey(Ladder, on_delete=models.CASCADE, related_name="seasons")
    number = models.PositiveIntegerField()
    rules = models.PositiveSmallIntegerField()
    anchor = models.CharField(max_length=64, help_text="The digest of the house bot held at 1500.")
    opened_at = models.DateTimeField(auto_now_add=True)
    closed_at = models.DateTimeField(null=True, blank=True)
    revision = models.PositiveBigIntegerField(default=0, help_text="Rises as results change.")
    fitted_revision = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["ladder", "number"], name="season_numbers_differ"),
            models.UniqueConstraint(
                fields=["ladder"], condition=models.Q(closed_at=None), name="one_open_season"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.ladder}, season {self.number}"
