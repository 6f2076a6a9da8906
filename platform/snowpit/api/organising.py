"""What organisers do to ladders, matches and bots. The rules are those of the pages' forms."""

from typing import Any

from django.db import transaction
from django.forms import model_to_dict
from django.http import FileResponse, Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from snowpit.api.base import ViewSet, check, read
from snowpit.api.ladders import LadderSerializer, SeasonSerializer
from snowpit.bots.selectors import visible_bots
from snowpit.classes.downloads import sources_file
from snowpit.classes.sources import final_hand_ins
from snowpit.ladders.access import require_organiser
from snowpit.ladders.models import Ladder
from snowpit.ladders.selectors import visible_ladders
from snowpit.ladders.services import close_ladder, reopen_ladder
from snowpit.matches import rulings
from snowpit.matches.access import match_to_cancel
from snowpit.matches.models import Ruling
from snowpit.matches.selectors import visible_matches
from snowpit.organising import voiding
from snowpit.organising.forms import LadderForm


class LadderSettingsSerializer(serializers.ModelSerializer[Ladder]):
    class Meta:
        model = Ladder
        fields = LadderForm.Meta.fields
        extra_kwargs = {"title": {"required": False}}


class ReasonSerializer(serializers.Serializer[Any]):
    reason = serializers.CharField(max_length=1000, help_text="It is shown with the ruling.")


class TurnQuery(serializers.Serializer[Any]):
    season = serializers.IntegerField(
        required=False, help_text="The season that you mean. If that is not the one, it is refused."
    )


class RunLadderViewSet(ViewSet[Ladder]):
    queryset = Ladder.objects.none()
    lookup_field = "slug"
    lookup_value_regex = r"[-\w]+"

    def organised(self) -> Ladder:
        ladder = get_object_or_404(visible_ladders(self.reader), slug=self.kwargs["slug"])
        require_organiser(self.reader, ladder)
        return ladder

    @extend_schema(request=LadderSettingsSerializer, responses=LadderSerializer)
    @action(detail=True, methods=["patch"], url_path="settings", url_name="settings")
    def configure(self, request: Request, slug: str) -> Response:
        """Matches queued from now on use these settings."""
        ladder = self.organised()
        given = read(LadderSettingsSerializer, request.data)
        with transaction.atomic():
            ladder.lock()
            check(form := LadderForm(model_to_dict(ladder) | given, instance=ladder))
            return Response(LadderSerializer(form.save()).data)

    @extend_schema(request=None, parameters=[TurnQuery], responses=SeasonSerializer)
    @action(detail=True, methods=["post"], url_path="close-season")
    def close_season(self, request: Request, slug: str) -> Response:
        """Its table becomes final, and the ladder takes no uploads until the next opens."""
        ladder, query = self.organised(), read(TurnQuery, request.query_params)
        return Response(SeasonSerializer(close_ladder(ladder, query.get("season"))).data)

    @extend_schema(request=None, parameters=[TurnQuery], responses=SeasonSerializer)
    @action(detail=True, methods=["post"], url_path="open-season")
    def open_season(self, request: Request, slug: str) -> Response:
        """Every active bot is rated afresh."""
        ladder, query = self.organised(), read(TurnQuery, request.query_params)
        return Response(SeasonSerializer(reopen_ladder(ladder, query.get("season"))).data)

    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    @action(detail=True)
    def sources(self, request: Request, slug: str) -> FileResponse:
        """On a competition's ladder: each student's final source, in a folder of its own."""
        if (ladder := self.organised()).competition is None:
            raise Http404
        return sources_file(final_hand_ins(ladder), f"{slug}-sources")


class RulingViewSet(ViewSet[Ruling]):
    @extend_schema(request=ReasonSerializer, responses={204: None})
    def void(self, request: Request, id: int) -> Response:
        """Void a finished match.

        A rated one leaves the ratings. An event plays another on new deals, so marks may change,
        and a knockout's later rounds are drawn again.
        """
        match = get_object_or_404(visible_matches(self.reader), pk=id)
        require_organiser(self.reader, match.ladder)
        voiding.void(match, self.user, **read(ReasonSerializer, request.data))
        return Response(status=204)

    @extend_schema(request=ReasonSerializer, responses={204: None})
    def cancel(self, request: Request, id: int) -> Response:
        """Call off a match that is queued or running. Whoever asked for it may, too."""
        match = match_to_cancel(self.reader, id)
        rulings.cancel_match(match, self.user, **read(ReasonSerializer, request.data))
        return Response(status=204)

    @extend_schema(request=ReasonSerializer, responses={204: None})
    def disqualify(self, request: Request, id: int) -> Response:
        """No version of the bot plays again, and no result against it counts this season."""
        bot = get_object_or_404(visible_bots(self.reader), pk=id)
        require_organiser(self.reader, bot.ladder)
        rulings.disqualify(bot, self.user, **read(ReasonSerializer, request.data))
        return Response(status=204)
