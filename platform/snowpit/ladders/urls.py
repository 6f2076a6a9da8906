from django.urls import path

from snowpit.ladders import views

urlpatterns = [
    path("ladders/<slug:slug>/", views.standings, name="ladder"),
    path("ladders/<slug:slug>/matches/", views.matches, name="ladder-matches"),
    path("ladders/<slug:slug>/seasons/", views.seasons, name="seasons"),
    path("ladders/<slug:slug>/seasons/<int:number>/", views.standings, name="season"),
    path("ladders/<slug:slug>/seasons/turn/", views.turn_season, name="turn-season"),
    path("ladders/<slug:slug>/settings/", views.configure, name="configure-ladder"),
    path("staff/", views.manage, name="staff"),
    path("staff/new-ladder/", views.create, name="create-ladder"),
]
