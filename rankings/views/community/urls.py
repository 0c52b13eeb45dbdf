from django.urls import path

from rankings.views.community import (
    account,
    claims,
    contributions,
    drive_links,
    replies,
    represented,
    reviews,
    tokens,
)
from rankings.views.community.opt_outs import NoInvitations

urlpatterns = [
    path("accounts/", account.home, name="account-home"),
    path("accounts/notices/", account.notices, name="notices"),
    path("accounts/data/", account.download, name="account-data"),
    path("accounts/delete/", account.delete, name="account-delete"),
    path("accounts/tokens/", tokens.tokens, name="account-tokens"),
    path("accounts/tokens/<int:pk>/revoke/", tokens.revoke, name="account-token-revoke"),
    path("accounts/represented/", represented.overview, name="represented"),
    path("accounts/represented/<id:pk>/", represented.entity_page, name="represented-entity"),
    path("unsubscribe/daily/<signed>/", represented.StopDailyMail.as_view(), name="no-daily-mail"),
    path("reviews/reply/<id:pk>/", replies.write, name="write-reply"),
    path("reviews/reply/<id:pk>/remove/", replies.remove, name="remove-reply"),
    path("reviews/mine/", reviews.my_reviews, name="my-reviews"),
    path("reviews/write/<id:pk>/", reviews.write_review, name="write-review"),
    path("reviews/delete/<id:pk>/", reviews.delete_review, name="delete-review"),
    path("reviews/vote/<id:pk>/", reviews.vote, name="vote"),
    path("invited/<slug:token>/", drive_links.open_link, name="invitation"),
    path("invited/<slug:sealed>/resumed/", drive_links.resume_link, name="invitation-resumed"),
    path("unsubscribe/invitations/<signed>/", NoInvitations.as_view(), name="no-invitations"),
    path("report/<int:pk>/", contributions.report, name="report-review"),
    path("report/<int:pk>/reply/", contributions.report_a_reply, name="report-reply"),
    path("claim/<id:pk>/", claims.claim, name="claim-entity"),
    path("claim/<id:pk>/edit/", claims.edit, name="edit-entity"),
    path("correct/<id:pk>/", claims.correct, name="correct-entity"),
    path("suggest/<slug:slug>/", contributions.suggest, name="suggest-entity"),
]
