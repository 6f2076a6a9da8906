from django.urls import path

from snowpit.profile import views

urlpatterns = [
    path("account/", views.account, name="account"),
    path("account/tokens/<int:pk>/revoke/", views.revoke_token, name="revoke-token"),
    path("account/email/", views.change_email, name="change-email"),
    path("account/password/", views.change_password, name="change-password"),
    path("account/delete/", views.delete, name="delete-account"),
]
