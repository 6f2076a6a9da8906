from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django_filters.filters import CharFilter
from django_filters.rest_framework.filterset import FilterSet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from snowpit.accounts.selectors import own_owners
from snowpit.api import tournament_serializers as shapes
from snowpit.api.base import ViewSet, read
from snowpit.api.organising import ReasonSerializer
from snowpit.api.pagination import Numbered
from snowpit.bots.selectors import visible_submissions
from snowpit.ladders.selectors import organised_ladders
from snowpit.tournaments import entering, organising, selectors
from snowpit.tournaments.models import Entrant, Tournament
from snowpit.tournaments.sizing import forecast
from snowpit.tournaments.versions import receipt_for


class TournamentFilter(FilterSet):
    ladder = CharFilter("ladder__slug", help_text="A ladder's slug.")

    class Meta:
        model = Tournament
        fields = ["status"]


def _control(name: str, words: str) -> Any:
    def control(self: "TournamentViewSet", request: Request, pk: str) -> Response:
        organising.ACTIONS[name](self.organised())
        return self.retrieve(request)

    control.__name__, control.__doc__ = name, words
    return extend_schema(request=None)(action(detail=True, methods=["post"])(control))


class TournamentViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ViewSet[Tournament]):
    """While results are held back, `standings` and `tables` answer 404 to all but organisers."""

    filterset_class = TournamentFilter
    pagination_class = Numbered

    def get_queryset(self) -> QuerySet[Tournament]:
        return selectors.visible_tournaments(self.reader).order_by("-pk")

    def get_serializer_class(self) -> type[serializers.ModelSerializer[Tournament]]:
        listing = self.action == "list"
        return shapes.TournamentSerializer if listing else shapes.TournamentDetailSerializer

    def organised(self) -> Tournament:
        return get_object_or_404(selectors.organised_tournaments(self.reader), pk=self.kwargs["pk"])

    def revealed(self) -> Tournament:
        return get_object_or_404(selectors.revealed_tournaments(self.reader), pk=self.kwargs["pk"])

    @extend_schema(
        request=shapes.NewTournamentSerializer, responses={201: shapes.TournamentDetailSerializer}
    )
    def create(self, request: Request) -> Response:
        """Announce one, on a ladder that you organise."""
        given = read(shapes.NewTournamentSerializer, request.data)
        ladder = get_object_or_404(organised_ladders(self.reader), slug=given["ladder"])
        return Response(self.get_serializer(organising.announce(ladder, given)).data, 201)

    @extend_schema(request=shapes.TournamentSettingsSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Change its settings, until it starts."""
        tournament = self.organised()
        given = shapes.TournamentSettingsSerializer(tournament, request.data, partial=True)
        given.is_valid(raise_exception=True)
        organising.change(tournament, given.validated_data)
        return self.retrieve(request)

    start = _control("start", "Close the entries now, and begin.")
    pause = _control("pause", "Matches in play finish, and no other begins.")
    resume = _control("resume", "Go on after a pause.")
    cancel = _control("cancel", "End it for good. What has been played is kept.")
    release = _control("release", "Show everyone the results that were held back.")
    retry = _control("retry", "Play again the matches set aside after errors of the site's.")

    @extend_schema(responses=shapes.ForecastSerializer)
    @action(detail=True)
    def forecast(self, request: Request, pk: str) -> Response:
        """For organisers: its size, were it to start now. All null with too few entrants."""
        size = forecast(self.organised())
        nothing = dict.fromkeys(shapes.ForecastSerializer().fields)
        return Response(shapes.ForecastSerializer(size).data if size else nothing)

    @extend_schema(responses=shapes.EntrantSerializer(many=True), filters=False)
    @action(detail=True)
    def entrants(self, request: Request, pk: str) -> Response:
        return self.page_of(selectors.entrants_of(self.get_object()), shapes.EntrantSerializer)

    @extend_schema(request=shapes.TournamentEntrySerializer, responses=shapes.ReceiptSerializer)
    @action(detail=True, methods=["post"])
    def enter(self, request: Request, pk: str) -> Response:
        """Sign up, or change which version is pinned. Gives the receipt."""
        tournament, given = self.get_object(), read(shapes.TournamentEntrySerializer, request.data)
        owners, pinned = own_owners(self.reader), given.get("pinned")
        owner = get_object_or_404(owners, pk=given.get("owner", self.user.owner_id))
        versions = visible_submissions(self.reader)
        version = None if pinned is None else get_object_or_404(versions, pk=pinned)
        entrant = entering.enter(tournament, owner, version)
        return Response(shapes.ReceiptSerializer(receipt_for(entrant)).data)

    @extend_schema(responses=shapes.PlacingSerializer(many=True), filters=False)
    @action(detail=True)
    def standings(self, request: Request, pk: str) -> Response:
        """Best first. They are final once its status is `finished`."""
        tournament = self.revealed()
        entrants = {entrant.number: entrant for entrant in selectors.entrants_of(tournament)}
        rows = [{"place": each, "entrant": entrants[each.entrant]} for each in tournament.places]
        return self.page_of(rows, shapes.PlacingSerializer)

    @extend_schema(
        parameters=[shapes.TablesQuery], responses=shapes.TableSerializer(many=True), filters=False
    )
    @action(detail=True)
    def tables(self, request: Request, pk: str) -> Response:
        """The draw and its results, round by round: all that a bracket or cross-table shows."""
        tournament, query = self.revealed(), read(shapes.TablesQuery, request.query_params)
        seated = [query["entrant"]] if "entrant" in query else []
        tables = selectors.tables_seating(tournament, seated)
        wanted = tables.filter(round=query["round"]) if "round" in query else tables
        return self.page_of(wanted, shapes.TableSerializer)

    @extend_schema(request=ReasonSerializer)
    @action(detail=True, methods=["post"], url_path=r"tables/(?P<table>[0-9]{1,18})/void")
    def void(self, request: Request, pk: str, table: str) -> Response:
        """Annul a table's match. It is played again on new deals."""
        found = get_object_or_404(self.organised().tables.all(), pk=table)
        organising.void(found, self.user, **read(ReasonSerializer, request.data))
        return self.retrieve(request)

    @extend_schema(responses=shapes.ExtensionSerializer(many=True), filters=False)
    @action(detail=True)
    def extensions(self, request: Request, pk: str) -> Response:
        granted = self.organised().extensions.select_related("owner").order_by("pk")
        return self.page_of(granted, shapes.ExtensionSerializer)

    @extend_schema(request=shapes.ExtendSerializer, responses={204: None})
    @action(detail=True, methods=["post"])
    def extend(self, request: Request, pk: str) -> Response:
        """Give one owner a later deadline, or with null take it back."""
        tournament = self.organised()
        given = read(shapes.ExtendSerializer, request.data, zone=tournament.time_zone)
        owner = get_object_or_404(selectors.owners_on_the_ladder(tournament), pk=given["owner"])
        organising.extend(tournament, owner, given["deadline"])
        return Response(status=204)


class EntrantViewSet(ViewSet[Entrant]):
    """For the entrant's own members, and for organisers."""

    serializer_class = shapes.ReceiptSerializer

    def get_queryset(self) -> QuerySet[Entrant]:
        return selectors.inspectable_entrants(self.reader)

    def retrieve(self, request: Request, pk: str) -> Response:
        """Its receipt."""
        return Response(shapes.ReceiptSerializer(receipt_for(self.get_object())).data)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def withdraw(self, request: Request, pk: str) -> Response:
        entering.withdraw(self.get_object(), self.user)
        return self.retrieve(request, pk)

    @extend_schema(request=ReasonSerializer)
    @action(detail=True, methods=["post"])
    def disqualify(self, request: Request, pk: str) -> Response:
        """For organisers. No result against it counts, even after the end."""
        organised = selectors.organised_tournaments(self.reader)
        entrant = get_object_or_404(self.get_queryset(), pk=pk, tournament__in=organised)
        entering.disqualify(entrant, self.user, **read(ReasonSerializer, request.data))
        return self.retrieve(request, pk)
