from django.urls import include, path

from reviewsite.accounts import views

urlpatterns = [
    # These come first, and so stand in for allauth's own at the same addresses.
    path("login/", views.SignIn.as_view(), name="account_login"),
    path("signup/", views.SignUp.as_view(), name="account_signup"),
    path("password/reset/", views.ResetPassword.as_view(), name="account_reset_password"),
    path("", include("allauth.urls")),
]
