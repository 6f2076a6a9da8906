from typing import Any

from django import forms

from snowpit.accounts.models import Reader
from snowpit.accounts.selectors import own_teams
from snowpit.ladders.models import Ladder
from snowpit.ladders.selectors import visible_ladders
from snowpit.names import LONGEST_NAME


class UploadForm(forms.Form):
    # An empty file is for intake to explain.
    file = forms.FileField(allow_empty_file=True)
    ladder = forms.ModelChoiceField(Ladder.objects.none(), to_field_name="slug", empty_label=None)
    name = forms.CharField(
        label="Bot's name",
        max_length=LONGEST_NAME,
        widget=forms.TextInput({"list": "own-bots", "autocomplete": "off"}),
        help_text="A name you already use on this ladder makes that bot's next version.",
    )

    def __init__(self, reader: Reader, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field = self.fields["ladder"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = visible_ladders(reader).filter(is_open=True)
        if (teams := own_teams(reader)).exists():
            self.fields["team"] = forms.ModelChoiceField(
                teams, label="Owner", required=False, empty_label="Yourself"
            )
