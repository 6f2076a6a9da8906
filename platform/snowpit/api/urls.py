from csp.decorators import csp_update
from django.urls import path
from django.views.generic import RedirectView, TemplateView
from drf_spectacular.views import SpectacularJSONAPIView
from rest_framework.routers import SimpleRouter

from snowpit.api.account import AccountViewSet, TokenViewSet
from snowpit.api.bots import BotViewSet
from snowpit.api.ladders import LadderViewSet
from snowpit.api.matches import MatchViewSet
from snowpit.api.reference import GameViewSet, LanguageViewSet
from snowpit.api.statistics import StatisticsViewSet
from snowpit.api.submissions import SubmissionViewSet
from snowpit.api.tournaments import EntrantViewSet, TournamentViewSet

router = SimpleRouter()
router.register("ladders", LadderViewSet, "ladder")
router.register("bots", BotViewSet, "bot")
router.register("submissions", SubmissionViewSet, "submission")
router.register("submissions", StatisticsViewSet, "version")
router.register("matches", MatchViewSet, "match")
router.register("tournaments", TournamentViewSet, "tournament")
router.register("entrants", EntrantViewSet, "entrant")
router.register("games", GameViewSet, "game")
router.register("languages", LanguageViewSet, "language")
router.register("tokens", TokenViewSet, "token")

# Swagger UI's stylesheet holds its icons as data: addresses.
with_icons = csp_update({"img-src": ["'self'", "data:"]})

app_name = "api"
urlpatterns = [
    *router.urls,
    path("account/", AccountViewSet.as_view({"get": "retrieve"}), name="account"),
    *(
        path(
            f"account/{change}/", AccountViewSet.as_view({"post": change}), name=f"account-{change}"
        )
        for change in ("email", "password", "deletion")
    ),
    path("schema/", SpectacularJSONAPIView.as_view(), name="schema"),
    path("docs/", with_icons(TemplateView.as_view(template_name="pages/api.html")), name="docs"),
    path("", RedirectView.as_view(pattern_name="api:docs"), name="root"),
]
