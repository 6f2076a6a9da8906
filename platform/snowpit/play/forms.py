from typing import Any

from django import forms

from arena.games import Game
from arena.house import stand_in
from snowpit.bots.house import offered_house_bots

_STRENGTHS = {
    "house:random": "plays at random",
    "house:greedy": "rules of thumb",
    "house:search": "thinks ahead",
    "house:expert": "hard to beat",
    "house:master": "our strongest",
}


class TableForm(forms.Form):
    opponent = forms.ChoiceField(label="Against")
    players = forms.TypedChoiceField(coerce=int, label="Players, you included")
    variant = forms.ChoiceField()

    def __init__(self, game: type[Game], data: Any = None) -> None:
        initial = {"opponent": stand_in(game).name, "players": game.default_players}
        super().__init__(data, initial=initial | {"variant": game.variants[0]}, label_suffix="")
        opponents = offered_house_bots(game)
        options = {
            "opponent": [(name, f"{name} ({_STRENGTHS[name]})") for name in opponents],
            "players": [(str(size), str(size)) for size in game.table_sizes],
            "variant": [(variant, variant) for variant in game.variants],
        }
        for name, choices in options.items():
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = choices
            if len(choices) == 1:
                field.widget = forms.HiddenInput()


class MoveForm(forms.Form):
    turn = forms.IntegerField(min_value=0)
    move = forms.CharField(max_length=1000, strip=False)
