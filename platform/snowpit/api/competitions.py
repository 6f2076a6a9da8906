from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.forms import model_to_dict
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response

from snowpit.api.base import ViewSet, check, read
from snowpit.api.ladders import LadderSerializer
from snowpit.api.pagination import Numbered
from snowpit.competitions import selectors, services
from snowpit.competitions.access import organised_competition
from snowpit.competitions.forms import NewCompetitionForm
from snowpit.competitions.models import Competition, Membership
from snowpit.ladders.models import Ladder
from snowpit.organising.forms import NewLadderForm
from snowpit.organising.removal import remove_member


class CompetitionSerializer(serializers.ModelSerializer[Competition]):
    organising = serializers.BooleanField(read_only=True, help_text="Whether you run it.")
    code = serializers.SerializerMethodField(help_text="For organisers, while it takes joiners.")

    class Meta:
        model = Competition
        fields = ["slug", "title", "description", "organising", "code", "reviews_off"]
        read_only_fields = ["slug"]

    def get_code(self, competition: Any) -> str | None:
        return (competition.code or None) if competition.organising else None


class NewCompetitionSerializer(serializers.Serializer[Any]):
    slug = serializers.SlugField()
    title = serializers.CharField()
    description = serializers.CharField(required=False, allow_blank=True)
    organiser = serializers.CharField(required=False, help_text="Staff may name another account.")


class JoinSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(max_length=40)


class JoiningSerializer(serializers.Serializer[Any]):
    by_code = serializers.BooleanField(help_text="True makes a new code, and false leaves none.")


class NewLadderSerializer(serializers.ModelSerializer[Ladder]):
    class Meta:
        model = Ladder
        fields = NewLadderForm.Meta.fields


class MemberSerializer(serializers.ModelSerializer[Membership]):
    username = serializers.CharField()
    email = serializers.CharField()
    has_account = serializers.SerializerMethodField(help_text="False if they have deleted it.")

    class Meta:
        model = Membership
        fields = [
            "id",
            "username",
            "role",
            "name",
            "student_id",
            "email",
            "joined_at",
            "has_account",
            "login",
            "canvas_id",
            "section",
        ]

    def get_has_account(self, member: Membership) -> bool:
        return member.user_id is not None


class MemberChangesSerializer(serializers.Serializer[Any]):
    role = serializers.ChoiceField(Membership.Role.choices, required=False)
    name = serializers.CharField(max_length=150, required=False, allow_blank=True)
    student_id = serializers.CharField(max_length=60, required=False, allow_blank=True)
    email = serializers.EmailField(max_length=254, required=False, allow_blank=True)


class CompetitionRoutes(ViewSet[Competition]):
    pagination_class = Numbered
    lookup_field = "slug"
    lookup_value_regex = r"[-\w]+"

    def get_queryset(self) -> QuerySet[Competition]:
        return selectors.with_organising(self.reader).order_by("-pk")

    def organised(self) -> Competition:
        return organised_competition(self.reader, self.kwargs["slug"])


class CompetitionViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, CompetitionRoutes):
    serializer_class = CompetitionSerializer

    def describe(self, competition: Competition, status: int = 200) -> Response:
        found = self.get_queryset().get(pk=competition.pk)
        return Response(CompetitionSerializer(found).data, status)

    @extend_schema(request=NewCompetitionSerializer, responses={201: CompetitionSerializer})
    def create(self, request: Request) -> Response:
        """Found a private competition."""
        if not selectors.may_found(self.reader):
            raise PermissionDenied("On this site, staff create competitions. Ask them for one.")
        check(form := NewCompetitionForm(self.user, read(NewCompetitionSerializer, request.data)))
        return self.describe(form.save(), 201)

    def partial_update(self, request: Request, slug: str) -> Response:
        changed = CompetitionSerializer(self.organised(), request.data, partial=True)
        changed.is_valid(raise_exception=True)
        return self.describe(changed.save())

    @extend_schema(request=JoinSerializer)
    def join(self, request: Request) -> Response:
        """Become a member of the competition that has this code."""
        return self.describe(services.join(self.user, read(JoinSerializer, request.data)["code"]))

    @extend_schema(request=JoiningSerializer)
    @action(detail=True, methods=["post"])
    def code(self, request: Request, slug: str) -> Response:
        """Replace the joining code, or turn it off."""
        competition = self.organised()
        services.set_joining(competition, **read(JoiningSerializer, request.data))
        return self.describe(competition)

    @extend_schema(responses=LadderSerializer(many=True))
    @action(detail=True)
    def ladders(self, request: Request, slug: str) -> Response:
        return self.page_of(self.get_object().ladders.all(), LadderSerializer)

    @extend_schema(request=NewLadderSerializer, responses={201: LadderSerializer})
    @ladders.mapping.post
    def open_ladder(self, request: Request, slug: str) -> Response:
        """Open a ladder that only the members see."""
        ladder = Ladder(competition=self.organised())
        given = model_to_dict(ladder) | read(NewLadderSerializer, request.data)
        check(form := NewLadderForm(given, instance=ladder))
        return Response(LadderSerializer(form.save()).data, 201)

    @extend_schema(responses=MemberSerializer(many=True))
    @action(detail=True)
    def members(self, request: Request, slug: str) -> Response:
        """For its organisers."""
        return self.page_of(selectors.members_of(self.organised()), MemberSerializer)

    @extend_schema(request=MemberChangesSerializer, responses=MemberSerializer)
    @action(detail=True, methods=["patch"], url_path=r"members/(?P<member>[0-9]{1,18})")
    def member(self, request: Request, slug: str, member: str) -> Response:
        """Change a member's role, name, student ID or email."""
        found = get_object_or_404(self.organised().members, pk=member)
        given = read(MemberChangesSerializer, request.data)
        with transaction.atomic():
            if role := given.pop("role", None):
                services.set_role(found, role)
            if given:
                details = model_to_dict(found, ["name", "student_id", "email"])
                services.describe(found, **details | given)
        return Response(MemberSerializer(found).data)

    @extend_schema(responses={204: None})
    @member.mapping.delete
    def remove(self, request: Request, slug: str, member: str) -> Response:
        """Remove a member. Their bots retire and leave its tournaments, and their marks go."""
        remove_member(get_object_or_404(self.organised().members, pk=member))
        return Response(status=204)
