from django.urls import path

from snowpit.operations import views

urlpatterns = [path("healthz", views.healthz, name="healthz")]
