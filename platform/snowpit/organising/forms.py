from typing import Any

from django import forms
from django.db import transaction

from arena.games import find_game, game_ids, openspiel
from arena.games.registry import is_openspiel, openspiel_ids
from arena.games.wording import sizes_of
from snowpit.ladders.models import LONGEST_VARIANT, Ladder
from snowpit.ladders.services import open_season, save_ladder
from snowpit.organising.consequences import of_closing
from snowpit.pages.settings_forms import SettingsForm


def _games() -> list[tuple[str, Any]]:
    def described(id: str) -> tuple[str, str]:
        game = find_game(id)
        return id, f"{game.title} ({sizes_of(game.table_sizes)} players)"

    more = sorted(map(described, openspiel_ids()), key=lambda choice: choice[1].casefold())
    return [*map(described, game_ids()), *([("OpenSpiel's games", more)] if more else [])]


def _variants() -> list[tuple[str, Any]]:
    games = [game for game in map(find_game, game_ids()) if len(game.variants) > 1]
    groups = [(game.title, [(name, name) for name in game.variants]) for game in games]
    return [("", "The game's usual one"), *groups]


class LadderForm(SettingsForm, forms.ModelForm[Ladder]):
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
            *("is_open", "reviews_off"),
        ]
        widgets = {"description": forms.Textarea({"rows": 3})}

    def other_facts(self) -> dict[str, str]:
        return {"season": str(self.instance.season.number)}

    def closing_warnings(self) -> list[str]:
        """Of a valid form: what its sender must be told before it closes the ladder."""
        closes = self.initial["is_open"] and not self.cleaned_data["is_open"]
        must_ask = closes and self.is_from_its_page and "warned" not in self.data
        return of_closing(self.instance) if must_ask else []

    def clean_new_season(self) -> bool:
        wanted: bool = self.cleaned_data["new_season"]
        if wanted and not self.cleaned_data["is_open"]:
            raise forms.ValidationError("A closed ladder cannot start a season.")
        return wanted

    @transaction.atomic
    def save(self, commit: bool = True) -> Ladder:
        ladder = super().save(commit=False)
        before = ladder.season
        save_ladder(ladder)
        # Opening a ladder whose season had closed has begun one already.
        if self.cleaned_data.get("new_season") and ladder.season == before:
            open_season(ladder)
        return ladder


class NewLadderForm(forms.ModelForm[Ladder]):
    game = forms.ChoiceField(choices=_games)
    # Not a ChoiceField: the model checks it against the game, and names that game's variants.
    variant = forms.CharField(required=False, max_length=LONGEST_VARIANT)
    parameters = forms.CharField(
        required=False,
        max_length=LONGEST_VARIANT,
        help_text="Only for OpenSpiel's games, as in rows=5,columns=6. Each one's rules list them.",
    )
    field_order = ["title", "slug", "description", "game", "players", "variant", "parameters"]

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
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["variant"].widget = forms.Select(choices=_variants())
        if not openspiel.is_installed():
            del self.fields["parameters"]

    def clean_parameters(self) -> str:
        """They are such a game's variant."""
        parameters: str = self.cleaned_data["parameters"]
        if parameters and "game" in self.cleaned_data:
            if not is_openspiel(self.cleaned_data["game"]):
                raise forms.ValidationError("Only OpenSpiel's games have parameters.")
            if self.cleaned_data.get("variant"):
                raise forms.ValidationError("Give a variant or parameters, and not both.")
            self.cleaned_data["variant"] = parameters
        return parameters

    def _post_clean(self) -> None:
        # The model's check of the table needs both, and their own errors say what is missing.
        if {"game", "players"} <= self.cleaned_data.keys():
            super()._post_clean()  # type: ignore[misc]

    def save(self, commit: bool = True) -> Ladder:
        ladder = super().save(commit=False)
        save_ladder(ladder)
        return ladder
