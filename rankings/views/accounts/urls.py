from django.urls import include, path, re_path

from rankings.views.accounts import entrances, mailed_links

urlpatterns = [
    # These come first, and so stand in for allauth's own at the same addresses.
    path("login/", entrances.SignIn.as_view(), name="account_login"),
    path("signup/", entrances.SignUp.as_view(), name="account_signup"),
    path("password/reset/", entrances.ResetPassword.as_view(), name="account_reset_password"),
    path("email/", entrances.ChangeAddress.as_view(), name="account_email"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$",
        mailed_links.VerifyAddress.as_view(),
        name="account_confirm_email",
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        mailed_links.ChoosePassword.as_view(),
        name="account_reset_password_from_key",
    ),
    path("", include("allauth.account.urls")),
    path("2fa/", include("allauth.mfa.urls")),
    path("oidc/", include("rankings.views.accounts.provider.urls")),
]
