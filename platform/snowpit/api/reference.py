"""What an author looks up: the games' rules and messages, and the languages on offer."""

from typing import Any

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from arena.games import Game, NoSuchGame, find_game
from arena.schemas import rules_page, schemas
from snowpit.api.base import ViewSet
from snowpit.api.pagination import Numbered
from snowpit.bots.languages import language_guides
from snowpit.ladders.selectors import listed_games


def _words(help_text: str = "") -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), help_text=help_text)


class GameSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    title = serializers.CharField()
    rules = serializers.IntegerField(help_text="The version of the rules.")
    table_sizes = serializers.ListField(child=serializers.IntegerField())
    variants = _words()


class GameDetailSerializer(GameSerializer):
    page = serializers.SerializerMethodField(help_text="The rules, in Markdown.")
    schemas = serializers.SerializerMethodField(help_text="JSON Schemas of `view` and `event`.")

    def get_page(self, game: type[Game]) -> str:
        return rules_page(game)

    def get_schemas(self, game: type[Game]) -> dict[str, Any]:
        return schemas(game)


class GameViewSet(ViewSet[Any]):
    serializer_class = GameSerializer
    pagination_class = Numbered
    filter_backends = []
    lookup_url_kwarg = "game"
    lookup_value_regex = r"[-\w]+"

    def list(self, request: Request) -> Response:
        """Those of OpenSpiel's are listed once they have a ladder."""
        return self.page_of([find_game(game) for game in listed_games(self.reader)], GameSerializer)

    @extend_schema(responses=GameDetailSerializer)
    def retrieve(self, request: Request, game: str) -> Response:
        try:
            return Response(GameDetailSerializer(find_game(game)).data)
        except NoSuchGame:
            raise Http404 from None


class LanguageSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    title = serializers.CharField()
    version = serializers.CharField()
    suffixes = _words("Those of its source files.")
    entries = _words("The usual names of the entry point.")
    build = _words("The command, word by word.")
    run = _words()
    packages = _words("What a bot may import, beyond the standard library.")
    modules = serializers.ListField(
        child=serializers.CharField(),
        allow_null=True,
        help_text="The names under which those are imported. Null if only the workers know.",
    )


class LanguageViewSet(ViewSet[Any]):
    serializer_class = LanguageSerializer
    pagination_class = Numbered
    filter_backends = []

    def list(self, request: Request) -> Response:
        """Those that passed their self-test on this site's workers."""
        return self.page_of(language_guides(), LanguageSerializer)
