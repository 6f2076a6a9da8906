from django.db import models
from django.utils import timezone


class SentForm(models.Model):
    """A form that has been acted on, or is being. See `sending_once`."""

    digest = models.CharField(max_length=64, primary_key=True)
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)
    answer = models.BinaryField(null=True, help_text="Sealed. Null until made, and empty once old.")

    def __str__(self) -> str:
        return f"A form sent at {self.sent_at}"
