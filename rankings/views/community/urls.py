from django.urls import path

from rankings.views.community import account, contributions

urlpatterns = [
    path("accounts/", account.home, name="account-home"),
    path("accounts/notices/", account.notices, name="notices"),
    path("accounts/data/", account.download, name="account-data"),
    path("accounts/delete/", account.delete, name="account-delete"),
    path("report/<int:pk>/", contributions.report, name="report-review"),
    path("suggest/<slug:slug>/", contributions.suggest, name="suggest-entity"),
]
