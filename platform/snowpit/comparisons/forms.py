from typing import Any

from django import forms

from snowpit.bots.forms import SubmissionField
from snowpit.bots.models import Bot
from snowpit.bots.selectors import playable_versions


class ComparisonForm(forms.Form):
    def __init__(self, bot: Bot, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        versions = playable_versions(bot).order_by("-version")
        self.initial = dict(zip(("new", "old"), versions[:2], strict=False))
        for name in ("new", "old"):
            label = f"{name.capitalize()} version"
            self.fields[name] = SubmissionField(versions, label=label, empty_label=None)
