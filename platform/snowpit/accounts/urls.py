from django.contrib.auth.views import LogoutView
from django.urls import path

from snowpit.accounts.views import signing_in, staff

urlpatterns = [
    path("accounts/signup/", signing_in.sign_up, name="signup"),
    path("accounts/login/", signing_in.SignIn.as_view(), name="login"),
    path("accounts/logout/", LogoutView.as_view(), name="logout"),
    path("accounts/reset/", signing_in.ForgottenPassword.as_view(), name="password_reset"),
    path(
        "accounts/reset/<slug:uidb64>/<slug:token>/",
        signing_in.NewPassword.as_view(),
        name="password_reset_confirm",
    ),
    path("staff/invitations/", staff.invitations, name="invitations"),
    path(
        "staff/invitations/<int:pk>/withdraw/",
        staff.withdraw_invitation,
        name="withdraw-invitation",
    ),
    path("staff/reset-link/", staff.reset_link, name="reset-link"),
]
