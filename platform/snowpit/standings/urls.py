from django.urls import path

from snowpit.standings.views import bots, ladders

urlpatterns = [
    path("ladders/<slug:slug>/", ladders.standings, name="ladder"),
    path("ladders/<slug:slug>/matches/", ladders.matches, name="ladder-matches"),
    path("ladders/<slug:slug>/seasons/", ladders.seasons, name="seasons"),
    path("ladders/<slug:slug>/seasons/<int:number>/", ladders.standings, name="season"),
    path("bots/<int:pk>/", bots.bot, name="bot"),
    path("owners/<int:pk>/", bots.owner, name="owner"),
]
