from django.urls import path

from snowpit.uploads import views

urlpatterns = [
    path("bots/<int:pk>/retire/", views.retire, name="retire-bot"),
    path("upload/", views.upload, name="upload"),
    path("submissions/<int:pk>/", views.progress, name="submission"),
    path("submissions/<int:pk>/activate/", views.activate, name="activate-submission"),
]
