from django.urls import include, path

from snowpit.classes.views import enrolling, hand_ins, milestones, results, rosters

of_a_competition = [
    path("roster/", rosters.roster, name="roster"),
    path("roster/import/", rosters.enrol, name="enrol"),
    path("links/", enrolling.reissue, name="sign-in-links"),
    path("milestones/", milestones.index, name="milestones"),
    path("milestones/new/", milestones.edit, name="create-milestone"),
    path("milestones/<int:pk>/", milestones.milestone, name="milestone"),
    path("milestones/<int:pk>/settings/", milestones.edit, name="edit-milestone"),
    path(
        "milestones/<int:pk>/extensions/<int:member>/withdraw/",
        milestones.withdraw_extension,
        name="withdraw-extension",
    ),
    path("hand-ins/", hand_ins.hand_ins, name="hand-ins"),
    path("gradebook/", results.gradebook, name="gradebook"),
    path("sources/", results.sources, name="sources"),
]

urlpatterns = [
    path("competitions/<slug:slug>/", include(of_a_competition)),
    path("series/<int:pk>/", milestones.series, name="series"),
    path("welcome/<slug:key>/", enrolling.welcome, name="welcome"),
]
