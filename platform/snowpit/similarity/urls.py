from django.urls import path

from snowpit.similarity import views

urlpatterns = [
    path("ladders/<slug:slug>/similarity/", views.report, name="similarity"),
    path("ladders/<slug:slug>/similarity/<int:one>/<int:other>/", views.pair, name="similar-pair"),
]
