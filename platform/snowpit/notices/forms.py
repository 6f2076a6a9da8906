from django import forms

from snowpit.notices.models import Announcement


class AnnouncementForm(forms.ModelForm[Announcement]):
    class Meta:
        model = Announcement
        fields = ["title", "text"]
        widgets = {"text": forms.Textarea({"rows": 4})}
