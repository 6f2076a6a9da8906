from django.urls import path

from snowpit.bots.views import changing, showing

urlpatterns = [
    path("bots/<int:pk>/", showing.bot, name="bot"),
    path("bots/<int:pk>/retire/", changing.retire, name="retire-bot"),
    path("owners/<int:pk>/", showing.owner, name="owner"),
    path("upload/", changing.upload, name="upload"),
    path("submissions/<int:pk>/", changing.progress, name="submission"),
    path("submissions/<int:pk>/activate/", changing.activate, name="activate-submission"),
]
