from django import forms

from snowpit.names import LONGEST_NAME


class TeamForm(forms.Form):
    name = forms.CharField(label="Team's name", max_length=LONGEST_NAME)


class InviteForm(forms.Form):
    username = forms.CharField(label="Account to invite", max_length=150)
