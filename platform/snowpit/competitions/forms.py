from typing import Any

from django import forms

from snowpit.accounts.models import User
from snowpit.accounts.selectors import account_named
from snowpit.competitions.models import Competition
from snowpit.competitions.services import found
from snowpit.pages.settings_forms import SettingsForm


class CompetitionForm(SettingsForm, forms.ModelForm[Competition]):
    class Meta:
        model = Competition
        fields = ["title", "description", "reviews_off"]
        widgets = {"description": forms.Textarea({"rows": 3})}


class NewCompetitionForm(CompetitionForm):
    organiser = forms.CharField(
        required=False,
        max_length=150,
        help_text="An account's name. Leave it empty to run it yourself.",
    )

    class Meta(CompetitionForm.Meta):
        fields = ["title", "slug", "description"]
        labels = {"slug": "Short name"}
        help_texts = {"slug": "For addresses, such as cs101-spring. It cannot be changed."}

    def __init__(self, founder: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.founder = founder
        if not founder.is_staff:
            del self.fields["organiser"]

    def save(self, commit: bool = True) -> Competition:
        name = self.cleaned_data.get("organiser")
        return found(self.instance, account_named(name) if name else self.founder)


class JoinForm(forms.Form):
    code = forms.CharField(max_length=40, help_text="From its organiser.")


class MemberForm(SettingsForm, forms.Form):
    name = forms.CharField(max_length=150, required=False)
    student_id = forms.CharField(label="Student ID", max_length=60, required=False)
    email = forms.EmailField(max_length=254, required=False)
