"""Reviews of games, and a version's costliest moves. Figures are shares of pairings, 0 to 1."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from arena.review import costliest
from snowpit.api.base import ViewSet
from snowpit.bots.models import Submission
from snowpit.bots.selectors import visible_submissions
from snowpit.matches.models import Match
from snowpit.matches.selectors import visible_matches
from snowpit.reviews import selectors, services
from snowpit.reviews.models import Review


class WeighedMoveSerializer(serializers.Serializer[Any]):
    step = serializers.IntegerField()
    seat = serializers.IntegerField()
    played = serializers.CharField()
    best = serializers.CharField()
    loss = serializers.FloatField(help_text="0 unless the move was a mistake.")
    prospects = serializers.FloatField(help_text="Once the move was made.")


class SwingSerializer(serializers.Serializer[Any]):
    step = serializers.IntegerField()
    seat = serializers.IntegerField()
    luck = serializers.FloatField(help_text="Since that seat's last move.")


class SeatAccountSerializer(serializers.Serializer[Any]):
    result = serializers.FloatField(help_text="0.5 + luck - mistakes + gifts + faults")
    luck = serializers.FloatField()
    mistakes = serializers.FloatField()
    gifts = serializers.FloatField(help_text="From the others' mistakes.")
    faults = serializers.FloatField()


class FindingsSerializer(serializers.Serializer[Any]):
    master = serializers.IntegerField(help_text="The version that made them.")
    moves = WeighedMoveSerializer(many=True)
    marked = serializers.SerializerMethodField(help_text="The costliest moves' steps, worst first.")
    swings = SwingSerializer(many=True)
    accounts = SeatAccountSerializer(many=True, help_text="By seat.")

    def get_marked(self, findings: Any) -> list[int]:
        return [move.step for move in costliest(findings.moves)]


class ReviewSerializer(serializers.ModelSerializer[Review]):
    reason = serializers.SerializerMethodField(help_text="Why it is waiting, or has failed.")
    findings = FindingsSerializer(allow_null=True, help_text="Null until it has finished.")

    class Meta:
        model = Review
        fields = ["match", "index", "status", "reason", "findings"]

    @extend_schema_field(serializers.CharField(allow_null=True))
    def get_reason(self, review: Review) -> str | None:
        return selectors.progress_of(review) if review.is_pending else review.reason or None


class CostlyMoveSerializer(serializers.Serializer[Any]):
    match = serializers.IntegerField()
    index = serializers.IntegerField(help_text="Of the game, among its match's replays.")
    move = WeighedMoveSerializer()


class CostliestSerializer(serializers.Serializer[Any]):
    games = serializers.IntegerField(help_text="How many reviewed games these figures cover.")
    pending = serializers.IntegerField(help_text="How many more are waiting for their review.")
    mean_loss = serializers.FloatField(help_text="In a game.")
    moves = CostlyMoveSerializer(many=True)


class ReviewViewSet(ViewSet[Review]):
    queryset = Review.objects.none()

    @extend_schema(responses=ReviewSerializer)
    def retrieve(self, request: Request, id: int, index: int) -> Response:
        """One game's review, once somebody has asked for it."""
        match = self._match_with(id, index)
        if (review := selectors.review_of_game(self.reader, match, index)) is None:
            never = selectors.why_never(match.ladder, match.game, match.rules)
            raise NotFound(never or "Nobody has asked for a review of this game. POST here to ask.")
        return Response(ReviewSerializer(review).data)

    @extend_schema(request=None, responses={200: ReviewSerializer, 202: ReviewSerializer})
    def ask(self, request: Request, id: int, index: int) -> Response:
        """Ask for one game's review. It is 202 until that has finished, and is made only once."""
        review = services.ask_for_review(self.user, self._match_with(id, index), index)
        return Response(ReviewSerializer(review).data, 202 if review.is_pending else 200)

    def _match_with(self, id: int, index: int) -> Match:
        return get_object_or_404(visible_matches(self.reader), pk=id, games__gt=index)


class CostliestViewSet(ViewSet[Submission]):
    queryset = Submission.objects.none()

    @extend_schema(responses=CostliestSerializer)
    def retrieve(self, request: Request, id: int) -> Response:
        """A version's costliest moves, over its latest rated games that have been reviewed."""
        found = selectors.costliest_moves(self.reader, self._submission(id))
        return Response(CostliestSerializer(found).data)

    @extend_schema(request=None, responses={200: CostliestSerializer, 202: CostliestSerializer})
    def ask(self, request: Request, id: int) -> Response:
        """Ask for reviews of its latest rated games. It is 202 while any is pending."""
        services.ask_for_recent(self.user, submission := self._submission(id))
        found = selectors.costliest_moves(self.reader, submission)
        return Response(CostliestSerializer(found).data, 202 if found.pending else 200)

    def _submission(self, id: int) -> Submission:
        return get_object_or_404(visible_submissions(self.reader), pk=id)
