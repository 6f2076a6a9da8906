from django.urls import path

from snowpit.status import views

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("metrics", views.metrics, name="metrics"),
    path("status/", views.status, name="status"),
    path("status/retry/", views.retry_set_aside, name="retry-set-aside"),
]
