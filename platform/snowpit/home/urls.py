from django.urls import path

from snowpit.home import downloads, views

urlpatterns = [
    path("", views.home, name="home"),
    path("manual/", views.manual_index, name="manual"),
    path("manual/<slug:name>/", views.manual_page, name="manual-page"),
    path("manual/<slug:name>.png", views.manual_picture, name="manual-picture"),
    path("games/<slug:game>/", views.rules, name="rules"),
    path("languages/", views.languages, name="languages"),
    path("downloads/", downloads.downloads, name="downloads"),
    path("downloads/<slug:game>/<slug:language>.zip", downloads.starter, name="starter"),
    path("snowpit.tar.gz", downloads.package, name="package"),
    path("source/<path:name>", downloads.source, name="source"),
]
