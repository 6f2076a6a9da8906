from django.urls import path

from snowpit.organising.views import ladders, members, rulings

urlpatterns = [
    path("staff/", ladders.manage, name="staff"),
    path("staff/new-ladder/", ladders.create, name="create-ladder"),
    path("ladders/<slug:slug>/settings/", ladders.configure, name="configure-ladder"),
    path("ladders/<slug:slug>/seasons/turn/", ladders.turn_season, name="turn-season"),
    path(
        "competitions/<slug:slug>/new-ladder/",
        ladders.create_in_competition,
        name="competition-ladder",
    ),
    path("competitions/<slug:slug>/code/", members.set_code, name="competition-code"),
    path("competitions/<slug:slug>/members/", members.members, name="members"),
    path("competitions/<slug:slug>/members/<int:pk>/", members.member, name="member"),
    path("matches/<int:pk>/void/", rulings.void, name="void-match"),
    path("matches/<int:pk>/cancel/", rulings.cancel, name="cancel-match"),
    path("bots/<int:pk>/disqualify/", rulings.disqualify, name="disqualify-bot"),
]
