"""Who may use each address of the site. A new address needs a line here.

A line gives an example of the address, and who may read it. Where other people may write to it, it
gives the two as a pair. Names in braces stand for the ids in `world.py`.
"""

NOBODY = frozenset()
REVIEWER = frozenset({"reviewer"})  # The author of the reviews in `world.py`.
MODERATOR = frozenset({"moderator"})
EDITOR = frozenset({"editor"})
STAFF = MODERATOR | EDITOR
REPRESENTATIVE = frozenset({"representative"})  # Of Elm and Oak.
SIGNED_IN = REVIEWER | STAFF | REPRESENTATIVE | {"another reviewer"}
VOTERS = SIGNED_IN - REVIEWER - REPRESENTATIVE
ANYONE = SIGNED_IN | {"stranger"}

PAGES = {
    "/": ANYONE,
    "/rankings/colleges/": ANYONE,
    "/rankings/colleges/live/": ANYONE,
    "/rankings/colleges/2020/": ANYONE,
    "/rankings/colleges/2020/1/": ANYONE,
    "/rankings/colleges/live/download.csv": ANYONE,
    "/rankings/colleges/2020/download.csv": ANYONE,
    "/rankings/colleges/2020/1/download.csv": ANYONE,
    "/rankings/colleges/unreviewed/": ANYONE,
    "/rankings/colleges/methodology/": ANYONE,
    **{
        f"/rankings/colleges/by/value/{edition}{part}": ANYONE
        for edition in ("live/", "2020/", "2020/1/")
        for part in ("", "download.csv", "weights/")
    },
    "/rankings/colleges/by/value/": ANYONE,
    "/rankings/colleges/by/value/weights/": ANYONE,
    "/rankings/colleges/by/value/methodology/": ANYONE,
    **{
        f"/rankings/colleges/{series}{edition}{part}": ANYONE
        for series in ("", "by/value/")
        for edition in ("", "live/", "2020/", "2020/1/")
        for part in ("embed/", "snippet/")
    },
    **{
        f"/rankings/colleges/{series}{edition}why/{{entity}}/": ANYONE
        for series in ("", "by/value/")
        for edition in ("live/", "2020/", "2020/1/")
    },
    "/badges/{entity}/": ANYONE,
    "/reviews/{entity}/badge.svg": ANYONE,
    "/reviews/{entity}/": ANYONE,
    "/reviews/{entity}/elm/": ANYONE,
    "/reviews/{hidden_at}/oak/": ANYONE,
    "/reviews/write/{hidden_at}/": ANYONE,  # A stranger's draft is kept until they sign in.
    "/reviews/mine/": SIGNED_IN,
    "/reviews/delete/{entity}/": SIGNED_IN,  # Each person's own.
    "/reviews/vote/{review}/": (SIGNED_IN, VOTERS),
    "/reviews/reply/{review}/": REPRESENTATIVE,
    "/reviews/reply/{review}/remove/": REPRESENTATIVE,
    "/reviews/reply/{hidden}/": NOBODY,
    "/report/{review}/": SIGNED_IN,
    "/report/{hidden}/": NOBODY,
    "/report/{review}/reply/": SIGNED_IN,
    "/report/{hidden}/reply/": NOBODY,
    "/unsubscribe/daily/{signed_account}/": ANYONE,
    "/claim/{entity}/": SIGNED_IN,
    "/claim/{entity}/edit/": REPRESENTATIVE,
    "/correct/{entity}/": SIGNED_IN,
    "/suggest/colleges/": SIGNED_IN,
    "/invited/shared-link/": ANYONE,
    "/drives/of/{entity}/": STAFF | REPRESENTATIVE,
    **{
        f"/drives/{{drive}}/{part}": STAFF | REPRESENTATIVE for part in ("", "code.svg", "code.png")
    },
    "/invited/{sealed_link}/resumed/": (REVIEWER, NOBODY),
    "/unsubscribe/invitations/{signed_mailbox}/": ANYONE,
    "/search/?q=elm": ANYONE,
    "/search/suggestions/?q=elm": ANYONE,
    "/compare/": ANYONE,
    "/compare/suggestions/": ANYONE,
    "/about/": ANYONE,
    "/guidelines/": ANYONE,
    "/privacy/": ANYONE,
    "/pages/legal/": ANYONE,
    "/theme.css": ANYONE,
    "/logo.png": ANYONE,
    "/robots.txt": ANYONE,
    "/sitemap.xml": ANYONE,
    "/sitemap-reviews.xml": ANYONE,
}

ACCOUNTS = {
    "/accounts/signup/": ANYONE,
    "/accounts/login/": ANYONE,
    "/accounts/logout/": ANYONE,
    "/accounts/inactive/": ANYONE,
    "/accounts/confirm-email/": ANYONE,
    "/accounts/confirm-email/wrong-key/": (ANYONE, NOBODY),
    "/accounts/password/reset/": ANYONE,
    "/accounts/password/reset/done/": ANYONE,
    "/accounts/password/reset/key/1-wrong/": ANYONE,
    "/accounts/password/reset/key/done/": ANYONE,
    "/accounts/": SIGNED_IN,
    "/accounts/notices/": SIGNED_IN,
    "/accounts/represented/": SIGNED_IN,
    "/accounts/represented/{entity}/": REPRESENTATIVE,
    "/accounts/represented/{hidden_at}/": REPRESENTATIVE,
    "/accounts/data/": SIGNED_IN,
    "/accounts/delete/": SIGNED_IN,
    "/accounts/email/": SIGNED_IN,
    "/accounts/password/change/": SIGNED_IN,
    "/accounts/password/set/": SIGNED_IN,
    "/accounts/reauthenticate/": SIGNED_IN,
    "/accounts/tokens/": SIGNED_IN,
    "/accounts/tokens/{token}/revoke/": SIGNED_IN,  # Each person's own.
    "/accounts/2fa/": SIGNED_IN,
    "/accounts/2fa/reauthenticate/": SIGNED_IN,
    "/accounts/2fa/totp/activate/": SIGNED_IN,
    "/accounts/2fa/totp/deactivate/": SIGNED_IN,
    "/accounts/2fa/recovery-codes/": SIGNED_IN,
    "/accounts/2fa/recovery-codes/generate/": SIGNED_IN,
    "/accounts/2fa/recovery-codes/download/": SIGNED_IN,
    # Steps of a sign-in. With none under way, whoever is signed in is only sent home.
    "/accounts/2fa/authenticate/": SIGNED_IN,
    "/accounts/login/code/confirm/": SIGNED_IN,
    # There only on a site with a provider. See tests/views/accounts/provider/.
    "/accounts/oidc/login/": NOBODY,
    "/accounts/oidc/login/again/": NOBODY,
    "/accounts/oidc/callback/": NOBODY,
    "/accounts/oidc/confirm/": NOBODY,
    "/accounts/oidc/signup/": NOBODY,
    "/accounts/oidc/address/": NOBODY,
    "/accounts/oidc/address/wrong-key/": NOBODY,
    # Codes by mail, which the site does not offer.
    "/accounts/reauthenticate/code/": NOBODY,
    "/accounts/reauthenticate/code/confirm/": NOBODY,
}

API = {
    "/api/v1/": ANYONE,
    "/api/v1/schema/": ANYONE,
    "/api/v1/docs/": ANYONE,
    "/api/v1/categories/": ANYONE,
    "/api/v1/categories/colleges/": ANYONE,
    "/api/v1/categories/colleges/methodologies/": ANYONE,
    "/api/v1/categories/colleges/editions/": ANYONE,
    "/api/v1/categories/colleges/facts/": ANYONE,
    "/api/v1/rankings/colleges/": ANYONE,
    "/api/v1/rankings/colleges/live/": ANYONE,
    "/api/v1/rankings/colleges/2020/": ANYONE,
    "/api/v1/rankings/colleges/2020/1/": ANYONE,
    "/api/v1/categories/colleges/lists/": ANYONE,
    "/api/v1/categories/colleges/lists/value/": ANYONE,
    "/api/v1/categories/colleges/lists/value/recipes/": ANYONE,
    "/api/v1/categories/colleges/lists/value/editions/": ANYONE,
    "/api/v1/rankings/colleges/by/value/": ANYONE,
    "/api/v1/rankings/colleges/by/value/live/": ANYONE,
    "/api/v1/rankings/colleges/by/value/2020/": ANYONE,
    "/api/v1/rankings/colleges/by/value/2020/1/": ANYONE,
    "/api/v1/entities/": ANYONE,
    "/api/v1/entities/{entity}/": ANYONE,
    "/api/v1/entities/{entity}/reviews/": ANYONE,
    "/api/v1/entities/{hidden_at}/reviews/": ANYONE,
    "/api/v1/reviews/{review}/": (ANYONE, NOBODY),
    "/api/v1/reviews/{hidden}/": NOBODY,
    "/api/v1/me/": SIGNED_IN,
    "/api/v1/me/reviews/": SIGNED_IN,
    "/api/v1/entities/{entity}/my-review/": (REVIEWER, SIGNED_IN),  # Each person's own.
    "/api/v1/reviews/{review}/vote/": (SIGNED_IN, VOTERS),
    "/api/v1/reviews/{review}/report/": SIGNED_IN,
    "/api/v1/reviews/{review}/reply/": REPRESENTATIVE,
    "/api/v1/reviews/{review}/reply/report/": SIGNED_IN,
    "/api/v1/reviews/{hidden}/reply/": NOBODY,
    "/api/v1/categories/colleges/entities/elm/": STAFF,
    "/api/v1/categories/colleges/facts/price/": (STAFF, EDITOR),
    "/api/v1/categories/colleges/fact-values/elm/": (STAFF, EDITOR),
    "/api/v1/categories/colleges/comparison/": EDITOR,
    "/api/v2/": NOBODY,
}

STAFF_PAGES = {
    "/staff/": STAFF,
    "/setup/wrong-secret/": NOBODY,
    "/staff/setup/": STAFF,
    "/staff/setup/name/": NOBODY,
    "/staff/setup/category/": NOBODY,
    "/staff/moderation/": MODERATOR,
    "/staff/moderation/bursts/{entity}/": MODERATOR,
    "/staff/moderation/campaigns/{entity}/": MODERATOR,
    "/staff/moderation/drives/": MODERATOR,
    "/staff/moderation/drives/{drive}/": MODERATOR,
    "/staff/moderation/hidden/": MODERATOR,
    "/staff/moderation/hidden/replies/": MODERATOR,
    "/staff/moderation/replies/": MODERATOR,
    "/staff/moderation/suspended/": MODERATOR,
    "/staff/moderation/claims/{claim}/": MODERATOR,
    "/staff/moderation/corrections/{correction}/": MODERATOR,
    "/staff/moderation/representatives/": MODERATOR,
    "/staff/moderation/edits/": MODERATOR,
    "/staff/moderation/edits/{page_edit}/undo/": MODERATOR,
    "/staff/moderation/superusers/": NOBODY,
    "/staff/compare/colleges/": EDITOR,
    "/staff/compare/colleges/{entity}/": EDITOR,
    "/staff/stability/colleges/": EDITOR,
    "/staff/choose/colleges/": EDITOR,
    "/staff/choose/colleges/keep/": EDITOR,
    "/staff/choose/colleges/preview/": EDITOR,
    "/staff/choose/colleges/adopt/": EDITOR,
    "/staff/choose/colleges/cancel/{methodology}/": EDITOR,
    "/staff/manipulation/colleges/": EDITOR,
    "/staff/lists/colleges/": EDITOR,
    "/staff/lists/colleges/new/": EDITOR,
    "/staff/lists/colleges/by/value/": EDITOR,
    "/staff/lists/colleges/by/value/compare/": EDITOR,
    "/staff/simulator/": EDITOR,
    "/staff/simulator/like/colleges/": EDITOR,
    "/staff/simulator/trial/": EDITOR,
    "/staff/mailings/": EDITOR,
    "/staff/mailings/{personal_drive}/end/": EDITOR,
    "/staff/mailings/new/{entity}/": EDITOR,
    "/staff/imports/": EDITOR,
    "/staff/imports/category/": EDITOR,
    "/staff/imports/{upload}/": EDITOR,
    "/staff/imports/{upload}/columns/": EDITOR,
    "/staff/imports/{upload}/sheet/": EDITOR,
    "/staff/imports/{upload}/load/": EDITOR,
    "/staff/imports/{upload}/undo/": EDITOR,
    "/staff/imports/{upload}/discard/": EDITOR,
    "/staff/imports/{upload}/bad-rows.csv": EDITOR,
    "/staff/exports/colleges/entities.csv": EDITOR,
    "/staff/exports/colleges/reviews.csv": EDITOR,
    "/staff/exports/colleges/facts.csv": EDITOR,
    "/staff/exports/colleges/ranking.csv": EDITOR,
}


def admin_of(model, row, *, view=NOBODY, add=NOBODY, change=NOBODY, **actions):
    """The addresses of one model in the admin. Unless a rule says so, no role deletes."""
    return {
        f"/admin/{model}/": view,
        f"/admin/{model}/add/": add,
        f"/admin/{model}/{row}/": STAFF,  # Only a redirect to the next.
        f"/admin/{model}/{row}/change/": (view, change),
        f"/admin/{model}/{row}/delete/": NOBODY,
        **{f"/admin/{model}/{row}/do/{name}/": who for name, who in actions.items()},
    }


ADMIN = {
    "/admin/": STAFF,
    "/admin/login/": STAFF,
    "/admin/logout/": ANYONE,
    "/admin/password_change/": STAFF,
    "/admin/password_change/done/": STAFF,
    "/admin/jsi18n/": STAFF,
    "/admin/rankings/": STAFF,
    "/admin/r/{entity_type}/{entity}/": STAFF,
    "/admin/autocomplete/?app_label=rankings&model_name=review&field_name=user": NOBODY,
    "/admin/anything-else": NOBODY,
    **admin_of("accounts/user", "{reviewer}", suspend=NOBODY, download=NOBODY),
    **admin_of("accounts/staffrole", "{role}"),
    **admin_of("rankings/siteprofile", 1),
    **admin_of("rankings/footerpage", "{footerpage}", view=EDITOR, add=EDITOR, change=EDITOR),
    "/admin/rankings/footerpage/{footerpage}/delete/": EDITOR,
    "/admin/rankings/footerpage/{footerpage}/do/delete_selected/": EDITOR,
    **admin_of("rankings/staffaction", "{log_line}", view=STAFF),
    "/admin/rankings/job/yours/": STAFF,  # Each person's own.
    **admin_of("rankings/job", "{job}", view=EDITOR, retry=EDITOR),
    **admin_of("rankings/recipe", "{recipe}", view=EDITOR, cancel=EDITOR),
    **admin_of(
        "rankings/rankedlist", "{list}", view=EDITOR, add=EDITOR, change=EDITOR, publish=EDITOR
    ),
    "/admin/rankings/rankedlist/{list}/delete/": EDITOR,
    **admin_of("rankings/methodology", "{methodology}", view=EDITOR, add=EDITOR, cancel=EDITOR),
    **admin_of("rankings/edition", "{edition}", view=EDITOR, correct=EDITOR, withdraw=EDITOR),
    **admin_of(
        "rankings/category", "{category}", view=STAFF, add=EDITOR, change=EDITOR, publish=EDITOR
    ),
    **admin_of("rankings/entity", "{entity}", view=STAFF, add=STAFF, change=STAFF, merge=STAFF),
    **admin_of("rankings/fact", "{fact}", view=EDITOR, add=EDITOR, change=EDITOR),
    "/admin/rankings/fact/{fact}/delete/": EDITOR,
    "/admin/rankings/fact/{fact}/do/delete_selected/": EDITOR,
    "/admin/rankings/fact/of/{entity}/": EDITOR,
    **admin_of("rankings/question", "{question}", view=EDITOR, add=EDITOR, change=EDITOR),
    "/admin/rankings/question/{question}/delete/": EDITOR,
    "/admin/rankings/question/{question}/do/retire/": EDITOR,
    **admin_of("rankings/review", "{review}", view=MODERATOR, hide=MODERATOR, suspend=MODERATOR),
}

RULES = PAGES | ACCOUNTS | API | STAFF_PAGES | ADMIN
