from django.urls import path

from snowpit.teams import views

urlpatterns = [
    path("teams/", views.index, name="teams"),
    path("teams/<int:pk>/", views.team, name="team"),
    path("teams/<int:pk>/leave/", views.leave, name="leave-team"),
    path("teams/invitations/<int:pk>/accept/", views.accept, name="accept-invitation"),
    path("teams/invitations/<int:pk>/call-off/", views.call_off, name="call-off-invitation"),
]
