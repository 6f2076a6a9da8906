from django.urls import path

from snowpit.challenges import views

urlpatterns = [path("bots/<int:pk>/challenge/", views.challenge, name="challenge")]
