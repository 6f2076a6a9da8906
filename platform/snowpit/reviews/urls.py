from django.urls import path

from snowpit.reviews import views

urlpatterns = [
    path("matches/<int:pk>/games/<int:index>/review/", views.game_review, name="review"),
    path("matches/<int:pk>/games/<int:index>/review/ask/", views.ask_for_review, name="ask-review"),
    path("submissions/<int:pk>/costliest-moves/", views.costliest_moves, name="costliest-moves"),
    path("submissions/<int:pk>/costliest-moves/ask/", views.ask_for_recent, name="ask-reviews"),
]
