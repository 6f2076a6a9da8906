from django.urls import path

from snowpit.notices import views

urlpatterns = [
    path("notices/", views.notices, name="notices"),
    path("notices/mail/", views.choose_mail, name="choose-mail"),
    path("notices/mail/confirm/<str:token>/", views.mailed_link, {"stops": False}, "confirm-mail"),
    path("notices/mail/stop/<str:token>/", views.mailed_link, {"stops": True}, "stop-mail"),
    path("competitions/<slug:slug>/announcements/", views.announcements, name="announcements"),
]
