from typing import Any

from django import forms
from django.db.models import QuerySet

from snowpit.bots.models import Submission


class SubmissionField(forms.ModelChoiceField[Submission]):
    def __init__(self, submissions: QuerySet[Submission], **options: Any) -> None:
        super().__init__(submissions.select_related("bot__owner"), **options)

    def label_from_instance(self, obj: Submission) -> str:
        return str(obj.bot) if obj.is_house else f"{obj}, by {obj.bot.owner}"
