from django.contrib.auth.views import LogoutView
from django.urls import path

from snowpit.accounts.views import entrance, own, staff

urlpatterns = [
    path("accounts/signup/", entrance.sign_up, name="signup"),
    path("accounts/login/", entrance.SignIn.as_view(), name="login"),
    path("accounts/logout/", LogoutView.as_view(), name="logout"),
    path("accounts/reset/", entrance.ForgottenPassword.as_view(), name="password_reset"),
    path(
        "accounts/reset/<slug:uidb64>/<slug:token>/",
        entrance.NewPassword.as_view(),
        name="password_reset_confirm",
    ),
    path("account/", own.account, name="account"),
    path("account/tokens/<int:pk>/revoke/", own.revoke_token, name="revoke-token"),
    path("account/email/", own.change_email, name="change-email"),
    path("account/password/", own.change_password, name="change-password"),
    path("account/delete/", own.delete, name="delete-account"),
    path("staff/invitations/", staff.invitations, name="invitations"),
    path(
        "staff/invitations/<int:pk>/withdraw/",
        staff.withdraw_invitation,
        name="withdraw-invitation",
    ),
    path("staff/reset-link/", staff.reset_link, name="reset-link"),
]
