"""What the routes for tournaments take and give."""

from collections.abc import Mapping
from typing import Any
from zoneinfo import available_timezones

from django.conf import settings
from django.db import models
from django.utils import timezone
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from snowpit.api.base import IdField, MomentField
from snowpit.tournaments.models import Entrant, Extension, Table, Tournament
from snowpit.tournaments.organising import SETTINGS
from snowpit.tournaments.selectors import progress_of


class TournamentSettingsSerializer(serializers.ModelSerializer[Tournament]):
    """A time with no offset is read in the tournament's `time_zone`."""

    serializer_field_mapping = {
        **serializers.ModelSerializer.serializer_field_mapping,
        models.DateTimeField: MomentField,
    }

    class Meta:
        model = Tournament
        fields = SETTINGS
        extra_kwargs = {"time_zone": {"default": lambda: settings.TIME_ZONE}}

    def to_internal_value(self, data: Any) -> Any:
        zone = data.get("time_zone") if isinstance(data, Mapping) else None
        if not isinstance(zone, str) or zone not in available_timezones():
            zone = self.instance.time_zone if self.instance else None
        with timezone.override(zone):
            return super().to_internal_value(data)


class NewTournamentSerializer(TournamentSettingsSerializer):
    ladder = serializers.SlugField()

    class Meta(TournamentSettingsSerializer.Meta):
        fields = ["ladder", *SETTINGS]


class TournamentSerializer(serializers.ModelSerializer[Tournament]):
    ladder = serializers.CharField(source="ladder.slug")

    class Meta:
        model = Tournament
        fields = [
            *("id", "ladder", "status", "notice", *SETTINGS, "started_at", "finished_at"),
            *("game", "variant", "rules", "players"),
            *("startup_ms", "game_ms", "increment_ms", "memory_mb"),
        ]


class MatchCountsSerializer(serializers.Serializer[Any]):
    played = serializers.IntegerField()
    total = serializers.IntegerField()
    set_aside = serializers.IntegerField()


class TournamentDetailSerializer(TournamentSerializer):
    matches = serializers.SerializerMethodField()
    placing = serializers.ListField(
        source="format_rules.PLACING",
        child=serializers.CharField(),
        help_text="What decides a place, and then each tie-break.",
    )

    class Meta(TournamentSerializer.Meta):
        fields = [*TournamentSerializer.Meta.fields, "placing", "planned_seconds", "matches"]

    @extend_schema_field(MatchCountsSerializer)
    def get_matches(self, tournament: Tournament) -> Any:
        return MatchCountsSerializer(progress_of(tournament)).data


class ForecastSerializer(serializers.Serializer[Any]):
    entrants = serializers.IntegerField(source="plan.entrants", allow_null=True)
    rounds = serializers.IntegerField(source="plan.rounds", allow_null=True)
    deals = serializers.IntegerField(source="plan.deals", allow_null=True)
    matches = serializers.IntegerField(allow_null=True)
    minutes = serializers.IntegerField(allow_null=True)


class EntrantSerializer(serializers.ModelSerializer[Entrant]):
    owner = serializers.CharField(source="owner.name")
    owner_id = serializers.IntegerField()
    bot = serializers.CharField(source="submission.bot.name", allow_null=True)
    version = serializers.IntegerField(source="submission.version", allow_null=True)

    class Meta:
        model = Entrant
        fields = [
            *("id", "owner", "owner_id", "status", "reason", "entered_at"),
            *("number", "bot", "version", "submission"),
        ]


class TournamentEntrySerializer(serializers.Serializer[Any]):
    owner = IdField(required=False, help_text="A team's id; or else you.")
    pinned = IdField(required=False, allow_null=True, help_text="A submission's id.")


class ReceiptSerializer(serializers.Serializer[Any]):
    entrant = EntrantSerializer()
    deadline = serializers.DateTimeField(help_text="With any extension.")
    pinned = serializers.IntegerField(source="entrant.pinned_id", allow_null=True)
    submission = serializers.IntegerField(source="submission.pk", allow_null=True)
    uploaded_at = serializers.DateTimeField(source="submission.created_at", allow_null=True)
    sha256 = serializers.CharField(
        source="submission.archive", allow_null=True, help_text="Of its source, as downloaded."
    )
    final = serializers.BooleanField(help_text="Whether the version is fixed.")


class PlacingSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(source="place.rank")
    entrant = EntrantSerializer()
    score = serializers.FloatField(source="place.score", allow_null=True)
    rating = serializers.FloatField(source="place.rating", allow_null=True)
    margin = serializers.FloatField(source="place.margin", allow_null=True)
    games = serializers.IntegerField(source="place.games")
    repeats = serializers.IntegerField(source="place.repeats", help_text="Among its games.")
    could_be = serializers.ListField(source="place.could_be", child=serializers.IntegerField())
    too_close = serializers.BooleanField(source="place.too_close", help_text="Against the next.")


class TablesQuery(serializers.Serializer[Any]):
    round = serializers.IntegerField(required=False, min_value=0, max_value=32767)
    entrant = serializers.IntegerField(required=False, min_value=0, help_text="Its `number`.")


class TableResultSerializer(serializers.Serializer[Any]):
    games = serializers.IntegerField()
    halves = serializers.ListField(
        child=serializers.ListField(child=serializers.IntegerField()),
        help_text="[a][b] is 2 for each game in which seat a finished above seat b, 1 for a tie.",
    )
    firsts = serializers.ListField(child=serializers.IntegerField())


class TableSerializer(serializers.ModelSerializer[Table]):
    seats = serializers.ListField(
        child=serializers.IntegerField(), help_text="Entrants' numbers, and -1 for a house bot."
    )
    bye = serializers.BooleanField(source="drawn.is_bye")
    result = TableResultSerializer(allow_null=True)

    class Meta:
        model = Table
        fields = ["id", "round", "number", "seats", "deals", "bye", "match", "result"]


class ExtensionSerializer(serializers.ModelSerializer[Extension]):
    owner = serializers.CharField(source="owner.name")
    owner_id = serializers.IntegerField()

    class Meta:
        model = Extension
        fields = ["owner", "owner_id", "deadline"]


class ExtendSerializer(serializers.Serializer[Any]):
    owner = IdField(help_text="An owner's id.")
    deadline = MomentField(allow_null=True)

    def to_internal_value(self, data: Any) -> Any:
        with timezone.override(self.context["zone"]):
            return super().to_internal_value(data)
