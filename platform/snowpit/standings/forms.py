from django import forms


class SearchForm(forms.Form):
    search = forms.CharField(required=False, max_length=150)

    def words(self) -> str:
        return self.cleaned_data["search"] if self.is_valid() else ""


class VersionForm(forms.Form):
    version = forms.IntegerField(required=False, min_value=0, max_value=2**31 - 1)

    def number(self) -> int | None:
        return self.cleaned_data["version"] if self.is_valid() else None
