from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone

from arena import seeds
from arena.games import Game, Json, find_game


class Sitting(models.Model):
    """One visitor's game. Whoever has its address may play it; the id says nothing of the deal."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    game = models.CharField(max_length=60)
    rules = models.PositiveSmallIntegerField()
    variant = models.CharField(max_length=40)
    names: "models.JSONField[list[str], list[str]]" = models.JSONField(help_text="By seat.")
    seat = models.PositiveSmallIntegerField(help_text="The visitor's.")
    opponent = models.CharField(max_length=40, help_text="The house bot in every other seat.")
    seed = models.CharField(max_length=32, default=seeds.new_seed)
    steps: "models.JSONField[list[Json], list[Json]]" = models.JSONField(default=list)
    turn = models.PositiveIntegerField(
        default=0, help_text="How many moves the visitor has chosen."
    )
    played_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"{self.game} against {self.opponent}"

    def get_absolute_url(self) -> str:
        return reverse("sitting", args=[self.game, self.pk])

    @property
    def game_rules(self) -> type[Game]:
        return find_game(self.game, self.rules)
