from django.urls import path

from snowpit.competitions import views

urlpatterns = [
    path("competitions/", views.index, name="competitions"),
    path("new-competition/", views.create, name="create-competition"),
    path("competitions/<slug:slug>/", views.overview, name="competition"),
    path("competitions/<slug:slug>/settings/", views.configure, name="configure-competition"),
]
