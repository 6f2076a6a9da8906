from django.urls import path

from snowpit.comparisons import views

urlpatterns = [
    path("bots/<int:pk>/compare/", views.compare, name="compare"),
    path("comparisons/<int:pk>/", views.comparison, name="comparison"),
    path("comparisons/<int:pk>/stop/", views.stop, name="stop-comparison"),
]
