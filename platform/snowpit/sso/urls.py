from django.urls import path

from snowpit.sso import views

urlpatterns = [
    path("accounts/sso/", views.begin, name="sso"),
    path("accounts/sso/callback/", views.callback, name="sso-callback"),
    path("accounts/sso/account/", views.choose, name="sso-choose"),
    path("account/sso/", views.connection, name="sso-connection"),
]
