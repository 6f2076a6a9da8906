from csp.decorators import csp_update
from django.urls import path
from django.views.generic import RedirectView, TemplateView
from drf_spectacular.views import SpectacularJSONAPIView
from rest_framework.routers import SimpleRouter

from snowpit.api.account import AccountViewSet, TokenViewSet
from snowpit.api.bots import BotViewSet
from snowpit.api.challenges import ChallengeViewSet
from snowpit.api.classes import ClassViewSet
from snowpit.api.comparisons import ComparisonViewSet
from snowpit.api.competitions import CompetitionViewSet
from snowpit.api.hand_ins import HandInViewSet
from snowpit.api.ladders import LadderViewSet
from snowpit.api.matches import MatchViewSet
from snowpit.api.milestones import MilestoneViewSet
from snowpit.api.notices import AnnouncementViewSet, NoticeViewSet
from snowpit.api.organising import RulingViewSet, RunLadderViewSet
from snowpit.api.reference import GameViewSet, LanguageViewSet
from snowpit.api.reviews import CostliestViewSet, ReviewViewSet
from snowpit.api.runs import RunViewSet
from snowpit.api.schema import KeptGenerator
from snowpit.api.similarity import SimilarityViewSet
from snowpit.api.statistics import StatisticsViewSet
from snowpit.api.submissions import SubmissionViewSet
from snowpit.api.teams import TeamInvitationViewSet, TeamViewSet
from snowpit.api.tournaments import EntrantViewSet, TournamentViewSet
from snowpit.api.version import VersionViewSet

router = SimpleRouter()
router.register("ladders", LadderViewSet, "ladder")
router.register("bots", BotViewSet, "bot")
router.register("submissions", SubmissionViewSet, "submission")
router.register("submissions", StatisticsViewSet, "version")
router.register("matches", MatchViewSet, "match")
router.register("tournaments", TournamentViewSet, "tournament")
router.register("entrants", EntrantViewSet, "entrant")
router.register("ladders", RunLadderViewSet, "run-ladder")
router.register("competitions", CompetitionViewSet, "competition")
router.register("competitions", ClassViewSet, "class")
router.register("competitions", HandInViewSet, "hand-in")
router.register("competitions", AnnouncementViewSet, "announcement")
router.register("notices", NoticeViewSet, "notice")
router.register("ladders", SimilarityViewSet, "similarity")
router.register("milestones", MilestoneViewSet, "milestone")
router.register("teams", TeamViewSet, "team")
router.register("team-invitations", TeamInvitationViewSet, "team-invitation")
router.register("challenges", ChallengeViewSet, "challenge")
router.register("comparisons", ComparisonViewSet, "comparison")
router.register("runs", RunViewSet, "run")
router.register("games", GameViewSet, "game")
router.register("languages", LanguageViewSet, "language")
router.register("tokens", TokenViewSet, "token")

# Swagger UI's stylesheet holds its icons as data: addresses.
with_icons = csp_update({"img-src": ["'self'", "data:"]})

app_name = "api"
urlpatterns = [
    *router.urls,
    path("join/", CompetitionViewSet.as_view({"post": "join"}), name="join"),
    path("matches/<int:id>/void/", RulingViewSet.as_view({"post": "void"}), name="void"),
    path("matches/<int:id>/cancel/", RulingViewSet.as_view({"post": "cancel"}), name="cancel"),
    path(
        "bots/<int:id>/disqualify/",
        RulingViewSet.as_view({"post": "disqualify"}),
        name="disqualify",
    ),
    path(
        "matches/<int:id>/reviews/<int:index>/",
        ReviewViewSet.as_view({"get": "retrieve", "post": "ask"}),
        name="review",
    ),
    path(
        "submissions/<int:id>/costliest-moves/",
        CostliestViewSet.as_view({"get": "retrieve", "post": "ask"}),
        name="costliest-moves",
    ),
    path("account/", AccountViewSet.as_view({"get": "retrieve"}), name="account"),
    *(
        path(
            f"account/{change}/", AccountViewSet.as_view({"post": change}), name=f"account-{change}"
        )
        for change in ("email", "password", "deletion")
    ),
    path("version/", VersionViewSet.as_view({"get": "retrieve"}), name="version"),
    path("schema/", SpectacularJSONAPIView.as_view(generator_class=KeptGenerator), name="schema"),
    path("docs/", with_icons(TemplateView.as_view(template_name="pages/api.html")), name="docs"),
    path("", RedirectView.as_view(pattern_name="api:docs"), name="root"),
]
