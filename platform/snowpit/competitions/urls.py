from django.urls import path

from snowpit.competitions import views

urlpatterns = [
    path("competitions/", views.index, name="competitions"),
    path("new-competition/", views.create, name="create-competition"),
    path("competitions/<slug:slug>/", views.overview, name="competition"),
    path("competitions/<slug:slug>/settings/", views.configure, name="configure-competition"),
    path("competitions/<slug:slug>/new-ladder/", views.create_ladder, name="competition-ladder"),
    path("competitions/<slug:slug>/code/", views.set_code, name="competition-code"),
    path("competitions/<slug:slug>/members/", views.members, name="members"),
    path("competitions/<slug:slug>/members/<int:pk>/", views.member, name="member"),
]
