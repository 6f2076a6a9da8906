"""How the API tells of leagues and bosses."""

from typing import Any

from rest_framework import serializers


class LeagueField(serializers.CharField):
    def __init__(self, **options: Any) -> None:
        about = "From `wood` up to `legend`. Null until it has played, or if its season has none."
        super().__init__(allow_null=True, help_text=about, **options)

    def get_attribute(self, instance: Any) -> Any:
        return super().get_attribute(instance) or None


class NextBossSerializer(serializers.Serializer[Any]):
    bot = serializers.CharField(source="entry.submission.bot.name")
    opens = serializers.CharField(help_text="The league of those who have beaten it.")
    points_above = serializers.IntegerField(help_text="The boss's rating, less this version's.")
    matches_won = serializers.IntegerField(source="duel.won")
    matches_tied = serializers.IntegerField(source="duel.tied")
    matches_lost = serializers.IntegerField(source="duel.lost")
    wins_needed = serializers.IntegerField(source="duel.wins_needed", help_text="At the fewest.")
