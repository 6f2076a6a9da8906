from django.urls import path

from snowpit.pages import views

urlpatterns = [
    path("", views.frame, name="home"),
    path("ladders/<slug:slug>/", views.frame, name="ladder"),
    path("bots/<int:pk>/", views.frame, name="bot"),
    path("games/<slug:game>/", views.frame, name="rules"),
]
