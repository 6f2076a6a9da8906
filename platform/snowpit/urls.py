from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("snowpit.home.urls")),
    path("", include("snowpit.accounts.urls")),
    path("", include("snowpit.profile.urls")),
    path("", include("snowpit.sso.urls")),
    path("", include("snowpit.notices.urls")),
    path("", include("snowpit.similarity.urls")),
    path("", include("snowpit.standings.urls")),
    path("", include("snowpit.uploads.urls")),
    path("", include("snowpit.organising.urls")),
    path("", include("snowpit.tournaments.urls")),
    path("", include("snowpit.competitions.urls")),
    path("", include("snowpit.classes.urls")),
    path("", include("snowpit.teams.urls")),
    path("", include("snowpit.challenges.urls")),
    path("", include("snowpit.comparisons.urls")),
    path("", include("snowpit.workbench.urls")),
    path("", include("snowpit.reviews.urls")),
    path("", include("snowpit.status.urls")),
    path("matches/", include("snowpit.viewer.urls")),
    path("play/", include("snowpit.play.urls")),
    path("admin/", admin.site.urls),
    path("api/v1/", include("snowpit.api.urls")),
]

handler400 = "snowpit.pages.errors.bad_request"
handler403 = "snowpit.pages.errors.forbidden"
handler404 = "snowpit.pages.errors.not_found"
handler500 = "snowpit.pages.errors.server_error"
