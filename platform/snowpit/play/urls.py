from django.urls import path

from snowpit.play import views

urlpatterns = [
    path("<slug:game>/", views.choose_table, name="play"),
    path("<slug:game>/<uuid:pk>/", views.table, name="sitting"),
    path("<slug:game>/<uuid:pk>/moves/", views.move, name="sitting-move"),
]
