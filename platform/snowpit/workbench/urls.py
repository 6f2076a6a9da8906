from django.urls import path

from snowpit.workbench.views import calls, pages, sources

urlpatterns = [
    path("workbench/", pages.index, name="workbench"),
    path("ladders/<slug:slug>/workbench/", pages.start, name="write-a-bot"),
    path("ladders/<slug:slug>/workbench/copy/", calls.copy, name="copy-draft"),
    path("workbench/<int:pk>/", pages.draft, name="draft"),
    path("workbench/<int:pk>/delete/", pages.delete, name="delete-draft"),
    path("workbench/<int:pk>/download/", pages.download, name="download-draft"),
    path("workbench/<int:pk>/files/", calls.files, name="draft-files"),
    path("workbench/<int:pk>/run/", calls.run, name="run-draft"),
    path("workbench/<int:pk>/stop/", calls.stop, name="stop-draft"),
    path("workbench/<int:pk>/submit/", calls.submit, name="submit-draft"),
    path("workbench/runs/<int:pk>/", calls.run_report, name="run-report"),
    path("workbench/runs/<int:pk>/games/<int:index>/", calls.game_report, name="run-game"),
    path("matches/<int:pk>/games/<int:index>/try/", pages.try_deal, name="try-deal"),
    path("submissions/<int:pk>/source/", sources.source, name="source"),
    path("submissions/<int:pk>/changes/", sources.changes, name="changes"),
]
