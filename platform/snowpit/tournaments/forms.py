from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.utils import timezone

from snowpit.accounts.models import Owner
from snowpit.bots.models import Submission
from snowpit.pages.settings_forms import SettingsForm
from snowpit.tournaments.models import Tournament
from snowpit.tournaments.organising import SETTINGS
from snowpit.tournaments.selectors import owners_on_the_ladder
from snowpit.tournaments.versions import eligible

_LOCAL_TIME = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")


def _time_zones() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in sorted(available_timezones())]


class TournamentForm(SettingsForm, forms.ModelForm[Tournament]):
    """Its times are shown and read in the zone chosen on it, not in the site's."""

    time_zone = forms.ChoiceField(choices=_time_zones, help_text="Of the two times below.")

    class Meta:
        model = Tournament
        fields = SETTINGS
        widgets = {
            "description": forms.Textarea({"rows": 3}),
            "deadline": _LOCAL_TIME,
            "starts_at": _LOCAL_TIME,
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["time_zone"] = self.instance.time_zone or settings.TIME_ZONE
        for name in ("deadline", "starts_at"):
            if moment := self.initial.get(name):
                self.initial[name] = timezone.make_naive(moment, self.instance.zone)

    def full_clean(self) -> None:
        zone = self.data.get("time_zone")
        with timezone.override(zone if zone and zone in available_timezones() else None):
            super().full_clean()


class _VersionField(forms.ModelChoiceField[Submission]):
    def label_from_instance(self, obj: Submission) -> str:
        return f"Pin {obj}"


class EntryForm(SettingsForm, forms.Form):
    pinned = _VersionField(
        None,
        label="Which version plays",
        required=False,
        empty_label="The last on-time upload that passes its trial",
        help_text="You can change this until the deadline.",
    )

    def __init__(self, tournament: Tournament, owner: Owner, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field: Any = self.fields["pinned"]
        field.queryset = eligible(tournament).filter(bot__owner=owner)


class ExtensionForm(forms.Form):
    owner = forms.ModelChoiceField[Owner](None, label="For")
    deadline = forms.DateTimeField(label="Until", required=False, widget=_LOCAL_TIME)

    def __init__(self, tournament: Tournament, *args: Any) -> None:
        super().__init__(*args)
        self._zone = tournament.zone
        field: Any = self.fields["owner"]
        field.queryset = owners_on_the_ladder(tournament)
        advice = f"In {tournament.time_zone} time. Leave it empty to take an extension back."
        self.fields["deadline"].help_text = advice

    def full_clean(self) -> None:
        with timezone.override(self._zone):
            super().full_clean()


class MatchesForm(forms.Form):
    round = forms.IntegerField(required=False, min_value=1, max_value=32767)
    entrant = forms.IntegerField(required=False, min_value=0)
    opponent = forms.IntegerField(required=False, min_value=0)
