from django.urls import path

from snowpit.viewer import views

urlpatterns = [
    path("<int:pk>/", views.match_page, name="match"),
    path("<int:pk>/games/<int:index>/", views.replay_page, name="replay"),
    path("<int:pk>/games/<int:index>/reel/", views.reel, name="reel"),
]
