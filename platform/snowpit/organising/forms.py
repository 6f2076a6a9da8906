from django import forms
from django.db import transaction

from arena.games import find_game, game_ids
from snowpit.ladders.models import Ladder
from snowpit.ladders.services import open_season, save_ladder


def _games() -> list[tuple[str, str]]:
    def described(id: str) -> str:
        game = find_game(id)
        variants = f"; {' or '.join(game.variants)}" if len(game.variants) > 1 else ""
        return f"{game.title} ({game.table_sizes[0]} to {game.table_sizes[-1]} players{variants})"

    return [(id, described(id)) for id in game_ids()]


class LadderForm(forms.ModelForm[Ladder]):
    """What may change while a ladder runs."""

    new_season = forms.BooleanField(
        label="Start a new season",
        required=False,
        help_text="The present table is kept for good, and every bot is rated afresh. "
        "Wise after a change to the clocks.",
    )

    class Meta:
        model = Ladder
        fields = [
            *("title", "description", "startup_ms", "game_ms", "increment_ms", "memory_mb"),
            "is_open",
        ]
        widgets = {"description": forms.Textarea({"rows": 3})}

    def clean_new_season(self) -> bool:
        wanted: bool = self.cleaned_data["new_season"]
        if wanted and not self.cleaned_data["is_open"]:
            raise forms.ValidationError("A closed ladder cannot start a season.")
        return wanted

    @transaction.atomic
    def save(self, commit: bool = True) -> Ladder:
        ladder = super().save(commit=False)
        save_ladder(ladder)
        if self.cleaned_data.get("new_season"):
            open_season(ladder)
        return ladder


class NewLadderForm(forms.ModelForm[Ladder]):
    game = forms.ChoiceField(choices=_games)

    class Meta:
        model = Ladder
        fields = [
            *("title", "slug", "description", "game", "players", "variant"),
            *("startup_ms", "game_ms", "increment_ms", "memory_mb"),
        ]
        widgets = LadderForm.Meta.widgets
        labels = {"slug": "Short name"}
        help_texts = {
            "slug": "Its name in addresses and the API, such as spring-cup. It cannot be changed.",
            "variant": "Leave it empty for the game's usual one.",
        }

    def _post_clean(self) -> None:
        # The model's check of the table needs both, and their own errors say what is missing.
        if {"game", "players"} <= self.cleaned_data.keys():
            super()._post_clean()  # type: ignore[misc]

    def save(self, commit: bool = True) -> Ladder:
        ladder = super().save(commit=False)
        save_ladder(ladder)
        return ladder
