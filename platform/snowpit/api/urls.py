from django.urls import path
from drf_spectacular.views import SpectacularJSONAPIView
from rest_framework.routers import SimpleRouter

from snowpit.api.ladders import LadderViewSet
from snowpit.api.matches import MatchViewSet
from snowpit.api.submissions import SubmissionViewSet

router = SimpleRouter()
router.register("ladders", LadderViewSet, "ladder")
router.register("matches", MatchViewSet, "match")
router.register("submissions", SubmissionViewSet, "submission")

app_name = "api"
urlpatterns = [*router.urls, path("schema/", SpectacularJSONAPIView.as_view(), name="schema")]
