"""A competition as a class: its roster, sign-in links, gradebook and identical uploads."""

from typing import Any

from django.http import FileResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from snowpit.api.base import IdField, read
from snowpit.api.competitions import CompetitionRoutes, MemberSerializer
from snowpit.api.milestones import ProgressSerializer
from snowpit.classes import enrolment, links
from snowpit.classes.columns import HEADING_WITHIN, Role
from snowpit.classes.downloads import XLSX, gradebook_file
from snowpit.classes.gradebook import gradebook
from snowpit.classes.roster import read_roster
from snowpit.classes.sources import identical_uploads
from snowpit.classes.spreadsheets.reading import MOST_COLUMNS
from snowpit.pages.shortcuts import full_address

NO_STORE = {"Cache-Control": "no-store"}


class RosterSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(help_text="CSV or xlsx.")
    confirm = serializers.BooleanField(default=False, help_text="Without it, only a preview.")
    columns = serializers.JSONField(
        required=False,
        help_text="What columns are, by heading or by number from 1, as in "
        f'`{{"Vorname": "first"}}`. Each is one of: {", ".join(Role.values)}.',
    )
    heading_row = serializers.IntegerField(
        required=False, min_value=0, max_value=HEADING_WITHIN, help_text="0 if there is none."
    )

    def validate_columns(self, columns: Any) -> dict[str, str]:
        if not isinstance(columns, dict) or len(columns) > MOST_COLUMNS:
            raise serializers.ValidationError('Give an object, as in {"Vorname": "first"}.')
        return columns


class ColumnSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    heading = serializers.CharField()
    taken_for = serializers.CharField(source="role")


class SkippedRowSerializer(serializers.Serializer[Any]):
    row = serializers.IntegerField()
    reason = serializers.CharField()


class StepSerializer(serializers.Serializer[Any]):
    row = serializers.IntegerField(source="student.row")
    name = serializers.CharField(source="student.name")
    email = serializers.CharField(source="student.email")
    student_id = serializers.CharField(source="student.student_id")
    username = serializers.CharField()
    outcome = serializers.CharField(help_text="`new`, `existing` or `member`.")


class LinkSerializer(serializers.Serializer[Any]):
    member = MemberSerializer()
    link = serializers.SerializerMethodField(help_text="It is shown only this once.")
    expires_at = serializers.DateTimeField()

    def get_link(self, issued: links.IssuedLink) -> str:
        return full_address(self.context["request"], issued.path)


class LinksSerializer(serializers.Serializer[Any]):
    links = LinkSerializer(many=True)


class EnrolmentSerializer(LinksSerializer):
    students = StepSerializer(many=True)
    columns = ColumnSerializer(many=True, source="roster.layout.columns")
    ignored_columns = serializers.ListField(child=serializers.CharField())
    heading_row = serializers.IntegerField(source="roster.layout.heading_row")
    skipped_rows = SkippedRowSerializer(many=True, source="roster.skipped")
    has_other_sheets = serializers.BooleanField(
        source="roster.has_other_sheets", help_text="Another, which was not read, may be a roster."
    )
    question = serializers.CharField(
        allow_null=True, help_text="If there is one, an import needs `columns` to answer it."
    )


class WhoseLinkSerializer(serializers.Serializer[Any]):
    member = IdField(required=False, help_text="By default, all who have yet to sign in.")


class LineSerializer(serializers.Serializer[Any]):
    member = MemberSerializer()
    passed = serializers.IntegerField()
    results = ProgressSerializer(many=True)


class CopySerializer(serializers.Serializer[Any]):
    submission = serializers.IntegerField(source="pk")
    owner = serializers.CharField(source="bot.owner.name")
    created_at = serializers.DateTimeField()


class CopiesSerializer(serializers.Serializer[Any]):
    uploads = CopySerializer(many=True, source="*", help_text="Each owner's first.")


class ClassViewSet(CompetitionRoutes):
    @extend_schema(request=RosterSerializer, responses=EnrolmentSerializer)
    @action(detail=True, methods=["post"], parser_classes=[MultiPartParser])
    def roster(self, request: Request, slug: str) -> Response:
        """Preview a roster, or import all of it. Each new account gets a sign-in link."""
        competition, given = self.organised(), read(RosterSerializer, request.data)
        roster = read_roster(given["file"].read(), given.get("columns"), given.get("heading_row"))
        students = roster.checked() if given["confirm"] or roster.problem else roster.students
        steps, issued = enrolment.plan(competition, students), []
        if given["confirm"]:
            issued = enrolment.enrol(competition, students, enrolment.fingerprint(steps))
        done = {
            "students": steps,
            "links": issued,
            "roster": roster,
            "ignored_columns": list(map(str, roster.layout.ignored)),
            "question": roster.question or None,
        }
        return Response(
            EnrolmentSerializer(done, context={"request": request}).data, headers=NO_STORE
        )

    @extend_schema(request=WhoseLinkSerializer, responses=LinksSerializer)
    @action(detail=True, methods=["post"], url_path="links", url_name="links")
    def reissue(self, request: Request, slug: str) -> Response:
        """Replace the sign-in links of accounts that the roster made and nobody has used."""
        competition, pk = self.organised(), read(WhoseLinkSerializer, request.data).get("member")
        member = None if pk is None else get_object_or_404(competition.members, pk=pk)
        issued = {"links": links.reissue_links(competition, member)}
        return Response(
            LinksSerializer(issued, context={"request": request}).data, headers=NO_STORE
        )

    @extend_schema(responses=LineSerializer(many=True))
    @action(detail=True)
    def gradebook(self, request: Request, slug: str) -> Response:
        """Every student against every milestone."""
        return self.page_of(gradebook(self.organised()).lines, LineSerializer)

    @extend_schema(
        parameters=[
            OpenApiParameter("kind", str, "path", enum=["csv", "xlsx", "canvas", "moodle"])
        ],
        responses={(200, "text/csv"): OpenApiTypes.STR, (200, XLSX): OpenApiTypes.BINARY},
    )
    @action(detail=True, url_path="gradebook/(?P<kind>csv|xlsx|canvas|moodle)")
    def gradebook_file(self, request: Request, slug: str, kind: str) -> FileResponse:
        """The same as a spreadsheet, in which no cell is a formula, or as points to import."""
        return gradebook_file(self.organised(), kind)

    @extend_schema(responses=CopiesSerializer(many=True))
    @action(detail=True, url_path="identical-uploads")
    def identical(self, request: Request, slug: str) -> Response:
        """Groups of the same files from different owners."""
        return self.page_of(identical_uploads(self.organised()), CopiesSerializer)
