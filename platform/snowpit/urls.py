from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("snowpit.pages.urls")),
    path("", include("snowpit.operations.urls")),
    path("matches/", include("snowpit.viewer.urls")),
    path("play/", include("snowpit.play.urls")),
    path("admin/", admin.site.urls),
    path("api/v1/", include("snowpit.api.urls")),
]
