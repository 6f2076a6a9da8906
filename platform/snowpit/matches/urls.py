from django.urls import path

from snowpit.matches import views

urlpatterns = [
    path("matches/<int:pk>/void/", views.void, name="void-match"),
    path("bots/<int:pk>/disqualify/", views.disqualify, name="disqualify-bot"),
]
