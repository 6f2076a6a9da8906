from typing import Any

from django import forms
from django.db.models import QuerySet

from snowpit.accounts.models import Reader
from snowpit.bots.models import Submission
from snowpit.ladders.models import Ladder
from snowpit.ladders.selectors import visible_ladders
from snowpit.names import LONGEST_NAME
from snowpit.teams.selectors import own_teams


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


class SubmissionField(forms.ModelChoiceField[Submission]):
    def __init__(self, submissions: QuerySet[Submission], **options: Any) -> None:
        super().__init__(submissions.select_related("bot__owner"), **options)

    def label_from_instance(self, obj: Submission) -> str:
        return str(obj.bot) if obj.is_house else f"{obj}, by {obj.bot.owner}"


class VersionForm(forms.Form):
    version = forms.IntegerField(required=False, min_value=0, max_value=2**31 - 1)

    def number(self) -> int | None:
        return self.cleaned_data["version"] if self.is_valid() else None
