from django.urls import path

from rankings.views.accounts.provider import joining, trip
from rankings.views.accounts.provider.pages import provider_page

urlpatterns = [
    path(address, provider_page(view), name=f"provider-{name}")
    for address, view, name in (
        ("login/", trip.sign_in, "sign-in"),
        ("login/again/", trip.sign_in_again, "sign-in-again"),
        ("callback/", trip.callback, "callback"),
        ("confirm/", trip.confirm, "confirm"),
        ("signup/", joining.SignUp.as_view(), "sign-up"),
        ("address/", joining.ProveAddress.as_view(), "address"),
        ("address/<str:key>/", joining.open_link, "link"),
    )
]
