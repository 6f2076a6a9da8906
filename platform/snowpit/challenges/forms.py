from typing import Any

from django import forms

from snowpit.bots.forms import SubmissionField
from snowpit.bots.models import Bot, Submission
from snowpit.bots.selectors import playable_versions
from snowpit.challenges.services import MOST_DEALS, USUAL_DEALS


class ChallengeForm(forms.Form):
    """A choice for each of the other seats."""

    def __init__(self, bot: Bot, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.bot = bot
        active = Submission.objects.filter(bot__ladder=bot.ladder, status=Submission.Status.ACTIVE)
        for seat in range(1, bot.ladder.players):
            self.fields[f"opponent{seat}"] = SubmissionField(
                (active | playable_versions(bot)).order_by("bot__name", "-version"),
                label=f"Opponent {seat}" if bot.ladder.players > 2 else "Opponent",
                required=seat == 1,
                empty_label="Choose a bot" if seat == 1 else "A house bot",
            )
        self.fields["deals"] = forms.IntegerField(
            min_value=1,
            max_value=MOST_DEALS,
            initial=USUAL_DEALS,
            help_text="Each is played once from every seat.",
        )

    def sides(self) -> tuple[list[Bot], list[Submission]]:
        """The other bots chosen, and the bot's own versions."""
        chosen = [each for each in self.cleaned_data.values() if isinstance(each, Submission)]
        others = [each.bot for each in chosen if each.bot != self.bot]
        return others, [each for each in chosen if each.bot == self.bot]
