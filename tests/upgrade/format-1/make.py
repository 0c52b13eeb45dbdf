"""How the files beside this one were made. Everyone and everything in them is fictional.

It runs only on commit 1e599a6, in an empty data folder: `python manage.py shell < make.py`, with
SAMPLES set to this folder. The files are never made again, since they stand for users' own.
"""

import json
import os
from datetime import UTC, datetime
from pathlib import Path

import time_machine
from allauth.mfa.totp.internal.auth import TOTP
from django.contrib.auth.models import Group, Permission
from django.core.management import call_command
from rankings.services.accounts import suspend_authors
from rankings.services.assessments import keep_prior_weight
from rankings.services.deletion import remove_reviews
from rankings.services.editions import publish_year, withdraw_edition
from rankings.services.entities import delete_entities
from rankings.services.live import refresh_live
from rankings.services.merging import merge_entities
from rankings.services.methodologies import set_methodology
from rankings.services.reports import report_review
from rankings.services.suggestions import suggest_entity
from rankings.services.tokens import create_token
from rankings.services.votes import set_vote

from rankings.models import Category, Entity, Review
from rankings.services.moderation import hide_reviews
from rankings.services.reviews import save_review
from reviewsite.accounts.models import User

HERE = Path(os.environ["SAMPLES"])
IMPORTS = json.loads((HERE / "imports.json").read_text())
clock = time_machine.travel(datetime(2026, 12, 28, tzinfo=UTC)).start()


def load(name):
    command, category, *options = IMPORTS[name]
    call_command(command, HERE / "imported" / name, f"--category={category}", *options)


def account(name, role=None, **fields):
    user = User.objects.create_user(
        f"{name.lower()}@example.com",
        "correct horse battery",
        display_name=name,
        date_joined=datetime(2015, 1, 1, tzinfo=UTC),
        is_staff=bool(role or fields),
        **fields,
    )
    user.groups.set(Group.objects.filter(name=role))
    return user


def write(user, entity, rating, text, **more):
    review = save_review(user=user, entity=entity, rating=rating, text=text, **more)[0]
    return Review.objects.filter(pk=review.pk)


for name in IMPORTS:
    if name != "late.csv":
        load(name)
schools = Category.objects.get(slug="schools")
elm, twin, oak, ash, yew = Entity.objects.filter(category=schools).order_by("pk")

owner = account("Owner", is_superuser=True)
moderator, editor = account("Moderator", "Moderator"), account("Editor", "Ranking editor")
signer, masked, held, spammer = map(account, ["Signer", "Masked", "Held", "Spammer"])
permissions = Group.objects.get(name="Moderator").permissions
permissions.remove(Permission.objects.get(codename="add_entity"))
permissions.add(Permission.objects.get(codename="delete_review"))
TOTP.activate(editor, "JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP")
token = create_token(user=signer, name="A script", days=36_500)
(HERE / "token.txt").write_text(token.removeprefix("rs_") + "\n")

signed = write(signer, elm, 5, "Signed words.", title="Good", relation="parent")
write(masked, elm, 2, "Anonymous words.", anonymous=True)
hide_reviews(reviews=write(held, oak, 1, "First try."), reason="abuse", by=moderator)
write(held, oak, 1, "Held words.")
hide_reviews(reviews=write(masked, oak, 1, "Hidden words."), reason="personal", by=moderator)
write(spammer, oak, 5, "Signed spam.")
spam = write(spammer, ash, 5, "Anonymous spam.", anonymous=True)
set_vote(user=masked, review=signed.get(), helpful=True)
report_review(user=held, review=signed.get(), reason="fake", note="A report that waits.")
suggest_entity(user=signer, category=schools, name="Fir School", city="Eastby")

for category in Category.objects.all():
    for kind in ("entities", "reviews"):
        path = HERE / "exported" / f"{category.slug}-{kind}.csv"
        call_command(f"export_{kind}", f"--category={category.slug}", f"--output={path}")

suspend_authors(reviews=spam, reason="spam", by=moderator)
merge_entities(keep=elm, duplicates=[twin], by=moderator)
for year in (2020, 2021, 2022):
    publish_year(category=schools, year=year, by=editor)
hide_reviews(reviews=Review.objects.filter(text__contains="be hidden"), reason="spam", by=owner)
remove_reviews(reviews=Review.objects.filter(text__contains="be deleted"), reason="fake", by=owner)
delete_entities(Entity.objects.filter(pk=yew.pk))
publish_year(category=schools, year=2021, correction="Two reviews were removed.", by=editor)
withdraw_edition(edition=schools.editions.get(year=2022), reason="Too early.", by=editor)
set_methodology(category=schools, from_year=2023, prior_weight=5, reason="Few reviews.", by=editor)
keep_prior_weight(category=schools, note="Still right.", by=editor)
load("late.csv")
refresh_live(schools)
call_command("backup", HERE / "backup.zip")
