from django import forms


class RulingForm(forms.Form):
    reason = forms.CharField(
        max_length=1000, widget=forms.Textarea({"rows": 3}), help_text="Everyone can read it."
    )
