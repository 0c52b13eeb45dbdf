from django.urls import include, path, re_path

from rankings.views.accounts import entrances as views
from rankings.views.accounts import mailed_links as link_views

urlpatterns = [
    # These come first, and so stand in for allauth's own at the same addresses.
    path("login/", views.SignIn.as_view(), name="account_login"),
    path("signup/", views.SignUp.as_view(), name="account_signup"),
    path("password/reset/", views.ResetPassword.as_view(), name="account_reset_password"),
    path("email/", views.ChangeAddress.as_view(), name="account_email"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$",
        link_views.VerifyAddress.as_view(),
        name="account_confirm_email",
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        link_views.ChoosePassword.as_view(),
        name="account_reset_password_from_key",
    ),
    path("", include("allauth.urls")),
]
