from django.urls import path, re_path

from snowpit.tournaments.organising import ACTIONS
from snowpit.tournaments.views import cross_table, entries, following, organising

urlpatterns = [
    path("ladders/<slug:slug>/tournaments/", following.listing, name="tournaments"),
    path("ladders/<slug:slug>/tournaments/new/", organising.announce, name="announce-tournament"),
    path("tournaments/<int:pk>/", following.overview, name="tournament"),
    path("tournaments/<int:pk>/cross-table/", cross_table.cross_table, name="cross-table"),
    path("tournaments/<int:pk>/matches/", following.matches, name="tournament-matches"),
    path("tournaments/<int:pk>/entrants/", following.entrants, name="tournament-entrants"),
    path("tournaments/<int:pk>/enter/<int:owner_pk>/", entries.enter, name="enter-tournament"),
    path("tournaments/<int:pk>/settings/", organising.change, name="change-tournament"),
    path("tournaments/<int:pk>/extensions/", organising.extensions, name="tournament-extensions"),
    re_path(
        rf"^tournaments/(?P<pk>[0-9]{{1,18}})/(?P<action>{'|'.join(ACTIONS)})/$",
        organising.act,
        name="tournament-action",
    ),
    path("entrants/<int:pk>/", entries.receipt, name="receipt"),
    path("entrants/<int:pk>/withdraw/", entries.withdraw, name="withdraw-entrant"),
    path("entrants/<int:pk>/disqualify/", organising.disqualify, name="disqualify-entrant"),
]
