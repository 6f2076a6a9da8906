from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import password_validation

from snowpit.accounts.forms import EMAIL_ADVICE, PASSWORD_ADVICE, password_field
from snowpit.accounts.models import User
from snowpit.bots.forms import SubmissionField
from snowpit.bots.models import Submission
from snowpit.classes.models import Milestone
from snowpit.classes.selectors import milestones_of, references
from snowpit.competitions.models import Competition
from snowpit.competitions.selectors import students_of
from snowpit.ladders.models import Ladder
from snowpit.pages.settings_forms import SettingsForm


class RosterForm(forms.Form):
    file = forms.FileField(
        label="Roster",
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}),
        help_text="CSV or xlsx, with headings such as Name, Email, Student ID and Username.",
    )


class HandInsForm(forms.Form):
    target = forms.ChoiceField()
    file = forms.FileField(
        label="The class's work", required=False, widget=forms.FileInput({"accept": ".zip"})
    )

    def __init__(self, competition: Competition, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.competition = competition
        self._targets: dict[str, tuple[Ladder, Milestone | None]] = {
            **{f"milestone-{each.pk}": (each.ladder, each) for each in milestones_of(competition)},
            **{f"ladder-{each.pk}": (each, None) for each in competition.ladders.all()},
        }
        self.fields["target"] = forms.ChoiceField(
            label="What it is for",
            choices=[
                (key, f"The milestone {milestone}" if milestone else f"The ladder {ladder} alone")
                for key, (ladder, milestone) in self._targets.items()
            ],
        )

    def clean_target(self) -> tuple[Ladder, Milestone | None]:
        return self._targets[self.cleaned_data["target"]]

    def clean_file(self) -> Any:
        if not (self.cleaned_data["file"] or self.data.get("kept")):
            raise forms.ValidationError("Choose the zip that your course site exports.")
        return self.cleaned_data["file"]


class WelcomeForm(forms.Form):
    password = password_field("Choose a password", "new-password", PASSWORD_ADVICE)
    email = forms.EmailField(
        label="Your own email (optional)", required=False, help_text=EMAIL_ADVICE
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        password_validation.validate_password(password, self.user)
        return password


class DeadlineField(forms.DateTimeField):
    def __init__(self, **options: Any) -> None:
        widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
        super().__init__(
            widget=widget, help_text=f"In the time zone {settings.TIME_ZONE}.", **options
        )

    def clean(self, value: Any) -> Any:
        moment = super().clean(value)
        if not 2000 <= moment.year < 3000:
            raise forms.ValidationError(f"Is the year really {moment.year}?")
        return moment


class ReferenceField(SubmissionField):
    def label_from_instance(self, obj: Submission) -> str:
        return f"{super().label_from_instance(obj)}, on {obj.bot.ladder}"


class MilestoneForm(SettingsForm, forms.ModelForm[Milestone]):
    deadline = DeadlineField()

    class Meta:
        model = Milestone
        fields = ["title", "reference", "deadline", "target", "games", "points"]

    def __init__(self, competition: Competition, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["points"].required = False
        present = Submission.objects.filter(pk=self.instance.reference_id or 0)
        self.fields["reference"] = ReferenceField(
            references(competition) | present,
            label="Bot to beat",
            empty_label=None,
            help_text="A house bot, or one that you have uploaded. Students never see its source.",
        )

    def clean_points(self) -> float:
        """A script that knows nothing of points leaves them as they were."""
        points: float | None = self.cleaned_data["points"]
        return self.instance.points if points is None else points


class ExtensionForm(forms.Form):
    deadline = DeadlineField(label="New deadline")

    def __init__(self, competition: Competition, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["member"] = forms.ModelChoiceField(
            students_of(competition), label="Student", empty_label="Choose a student"
        )
