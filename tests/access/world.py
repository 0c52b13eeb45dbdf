"""A small site with something behind every address, and with things that must not be seen."""

from io import BytesIO

from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.contrib.contenttypes.models import ContentType
from django.utils import timezone

from rankings.models import Entity, FooterPage, Job, Mailing, Review, SiteProfile, StaffAction
from rankings.services.imports.options import ImportOptions
from rankings.services.imports.uploads import request_check, start_upload
from rankings.services.jobs.unsubscribing import unsubscribe_link
from rankings.services.moderation.decisions import hide_reviews
from rankings.services.moderation.reports import report_review
from rankings.services.people.tokens import create_token
from rankings.services.publishing.editions import publish_year
from rankings.services.publishing.live import refresh_live
from rankings.services.reviews.replies import save_reply
from reviewsite.sealing import seal_text
from tests.drives import make_drive
from tests.factories import make_entity, make_fact, make_question, make_representative, make_user
from tests.lists import make_list
from tests.roles import make_editor, make_moderator
from tests.services.moderating import write

# Words that no address may show, and who is excepted.
SECRETS = {
    "Quillfeather": {"reviewer"},  # The name, and the address, behind two anonymous reviews.
    "Words that were hidden": {"reviewer", "moderator"},
    "A note to moderators": {"another reviewer", "moderator"},
    "another.reviewer@": {"another reviewer"},
    "What a claimant said": {"moderator"},
    "claimant@": set(),
    "moderator@": {"moderator"},
}


def build(colleges):
    """Returns the people by name, and the ids that `rules.py` refers to."""
    people = {
        "stranger": None,
        "reviewer": make_user("Quillfeather"),
        "another reviewer": make_user("Another Reviewer"),
        "representative": make_user("Spokesperson"),
        "moderator": make_moderator("Moderator"),
        "editor": make_editor("Editor"),
    }
    reviewer = people["reviewer"]
    for person in filter(None, people.values()):
        TOTP.activate(person, generate_totp_secret())
        RecoveryCodes.activate(person)
    create_token(user=reviewer, name="Script", days=30)

    elm = make_entity(colleges, "Elm", ratings=[4, 5], external_id="elm")
    oak = make_entity(colleges, "Oak")
    review = write(reviewer, elm, text="Words that are shown", anonymous=True)
    hidden = write(reviewer, oak, text="Words that were hidden", anonymous=True)
    for each in (review, hidden):
        make_representative(each.entity, people["representative"])
        save_reply(user=people["representative"], review=each, text="Thank you.")
    hide_reviews(reviews=Review.objects.filter(entity=oak), reason="spam", by=people["moderator"])
    report_review(
        user=people["another reviewer"], review=review, reason="spam", note="A note to moderators"
    )
    edition = publish_year(category=colleges, year=2020, by=people["editor"])
    price = make_fact(colleges, "Price", {elm: 9100})
    value = make_list(colleges, {price: -100}, "value", by=people["editor"])
    publish_year(category=colleges, ranked_list=value, year=2020)
    refresh_live(colleges)
    SiteProfile.objects.create(logo=b"PNG")
    file = BytesIO(b"entity,rating\nElm,1\nElm,9\n")
    upload = start_upload(
        category=colleges, kind="reviews", file=file, name="a.csv", by=people["editor"]
    )
    request_check(upload, ImportOptions(skip_invalid=True))

    claimant = make_user("Claimant")
    rows = {
        "claim": claimant.claims.create(entity=elm, statement="What a claimant said"),
        "correction": claimant.corrections.create(entity=elm, field="city", seen="", value="Lyme"),
        "page_edit": claimant.entity_edits.create(entity=elm, field="description", before="Old."),
        "category": colleges,
        "drive": make_drive(elm, code="shared-link"),
        "edition": edition,
        "entity": elm,
        "entity_type": ContentType.objects.get_for_model(Entity),
        "fact": price,
        "footerpage": FooterPage.objects.create(title="Legal", slug="legal", text="Ours."),
        "hidden": hidden,
        "hidden_at": oak,
        "job": Job.objects.first(),
        "list": value,
        "log_line": StaffAction.objects.first(),
        "methodology": edition.methodology,
        "personal_drive": Mailing.objects.create(
            drive=make_drive(elm, kind="personal"), remind_at=timezone.now()
        ).drive,
        "question": make_question(colleges, "Teaching"),
        "recipe": value.recipes.get(),
        "review": review,
        "reviewer": reviewer,
        "role": people["editor"].groups.get(),
        "token": reviewer.api_tokens.get(),
        "upload": upload,
    }
    links = {
        "sealed_link": seal_text("shared-link", salt="invitations", only_for=str(reviewer.pk)),
        "signed_account": unsubscribe_link("no-daily-mail", reviewer.pk).split("/")[-2],
        "signed_mailbox": unsubscribe_link("no-invitations", "a-mailbox").split("/")[-2],
    }
    return people, {name: row.pk for name, row in rows.items()} | links
