"""What becomes of every row that points at an entity, a review or an account.

`test_policies.py` carries out each operation on the rows that `world.py` makes, and compares.
A many-to-many field is listed as the foreign key of its own table.
"""

from enum import Enum
from typing import NamedTuple


class Fate(Enum):
    STAYS = "stays as it is"
    MOVES = "points at the one that was kept"
    EMPTIED = "stays, and points at nothing"
    GOES = "is deleted"


class LeftOut(Enum):
    """Why a row is not in the personal-data download."""

    NOT_PERSONAL = "it is about no account"
    STAFF_WORK = "it is the site's record of work done for the site"
    SOMEONE_ELSES = "it holds another person's words"


class Policy(NamedTuple):
    merge: Fate
    undo: Fate
    deletion: Fate
    download: str | LeftOut  # The section that shows it.


STAYS, MOVES, EMPTIED, GOES = Fate
NOT_PERSONAL, STAFF_WORK, SOMEONE_ELSES = LeftOut

# The entity is merged into another; the import that added it is undone; it is deleted.
# A row that STAYS through the undo keeps the entity from going.
TO_AN_ENTITY = {
    "rankings.AnswerTally.entity": Policy(GOES, GOES, GOES, NOT_PERSONAL),
    "rankings.Drive.entity": Policy(MOVES, STAYS, GOES, NOT_PERSONAL),
    "rankings.Claim.entity": Policy(MOVES, STAYS, GOES, "claims"),
    "rankings.Correction.entity": Policy(MOVES, GOES, GOES, "corrections"),
    "rankings.Entity.merged_into": Policy(MOVES, STAYS, GOES, NOT_PERSONAL),
    "rankings.EntityChange.entity": Policy(STAYS, GOES, GOES, NOT_PERSONAL),
    "rankings.EntityEdit.entity": Policy(MOVES, STAYS, GOES, "page_edits"),
    "rankings.FactValue.entity": Policy(MOVES, STAYS, GOES, NOT_PERSONAL),
    "rankings.ListStanding.entity": Policy(STAYS, EMPTIED, EMPTIED, NOT_PERSONAL),
    "rankings.Notice.entity": Policy(MOVES, EMPTIED, EMPTIED, "notices"),
    "rankings.Review.entity": Policy(MOVES, STAYS, GOES, "reviews"),
    "rankings.Screening.entity": Policy(MOVES, GOES, GOES, "moderation"),
    "rankings.SignUpDraft.entity": Policy(STAYS, EMPTIED, EMPTIED, "unposted_reviews"),
    "rankings.Standing.entity": Policy(STAYS, EMPTIED, EMPTIED, NOT_PERSONAL),
    "rankings.Tally.entity": Policy(GOES, GOES, GOES, NOT_PERSONAL),  # Counted anew from reviews.
}

# A merge drops the review, because its author has a later one; the import that added it is undone;
# staff delete it. The download is its author's.
# Nothing MOVES to the review that a merge keeps. Its words may differ, and a vote or a report that
# moved could show who wrote an anonymous review.
TO_A_REVIEW = {
    "rankings.Answer.review": Policy(GOES, GOES, GOES, "reviews"),
    "rankings.AnswerChange.review": Policy(GOES, GOES, GOES, NOT_PERSONAL),
    "rankings.Flag.review": Policy(GOES, GOES, GOES, "reviews"),
    "rankings.Reply.review": Policy(GOES, GOES, GOES, SOMEONE_ELSES),
    "rankings.Report.review": Policy(GOES, GOES, GOES, SOMEONE_ELSES),
    "rankings.ReviewChange.review": Policy(GOES, GOES, GOES, NOT_PERSONAL),
    # It stays to hold an account's next review. An imported review's has no account, and goes.
    "rankings.Screening.review": Policy(EMPTIED, GOES, EMPTIED, "moderation"),
    "rankings.Suspension.review": Policy(EMPTIED, EMPTIED, EMPTIED, "suspensions"),
    "rankings.Suspension_referred.review": Policy(GOES, GOES, GOES, "reviews"),
    "rankings.Vote.review": Policy(GOES, GOES, GOES, "reviews"),  # As a count.
}

# The entity that the row concerns is merged into another; the import that added that entity and
# its review is undone; the account is deleted.
TO_AN_ACCOUNT = {
    "account.EmailAddress.user": Policy(STAYS, STAYS, GOES, "email_addresses"),
    "accounts.User_groups.user": Policy(STAYS, STAYS, GOES, "account"),
    "accounts.User_user_permissions.user": Policy(STAYS, STAYS, GOES, "account"),
    "admin.LogEntry.user": Policy(STAYS, STAYS, GOES, STAFF_WORK),
    "mfa.Authenticator.user": Policy(STAYS, STAYS, GOES, "account"),  # Without its secret.
    "rankings.ApiToken.user": Policy(STAYS, STAYS, GOES, "api_tokens"),
    "rankings.Assessment.by": Policy(STAYS, STAYS, EMPTIED, STAFF_WORK),
    "rankings.Drive.asked_by": Policy(STAYS, STAYS, EMPTIED, "invitations_asked_for"),
    "rankings.Drive_used_by.user": Policy(STAYS, STAYS, GOES, "invitations_used"),
    "rankings.Claim.user": Policy(STAYS, STAYS, GOES, "claims"),
    "rankings.Correction.user": Policy(STAYS, GOES, GOES, "corrections"),
    "rankings.Edition.published_by": Policy(STAYS, STAYS, EMPTIED, STAFF_WORK),
    "rankings.EntityEdit.user": Policy(STAYS, STAYS, EMPTIED, "page_edits"),
    "rankings.Import.created_by": Policy(STAYS, STAYS, EMPTIED, STAFF_WORK),
    "rankings.Methodology.set_by": Policy(STAYS, STAYS, EMPTIED, STAFF_WORK),
    "rankings.Notice.user": Policy(STAYS, STAYS, GOES, "notices"),
    "rankings.Recipe.set_by": Policy(STAYS, STAYS, EMPTIED, STAFF_WORK),
    "rankings.Reply.user": Policy(STAYS, GOES, EMPTIED, "replies"),  # Its text is erased.
    "rankings.Report.reporter": Policy(STAYS, GOES, GOES, "reports"),
    "rankings.Review.user": Policy(STAYS, STAYS, GOES, "reviews"),
    "rankings.Screening.user": Policy(STAYS, GOES, GOES, "moderation"),
    "rankings.SignUpDraft.user": Policy(STAYS, STAYS, GOES, "unposted_reviews"),
    "rankings.StaffAction.actor": Policy(STAYS, STAYS, EMPTIED, STAFF_WORK),
    "rankings.Suggestion.user": Policy(STAYS, STAYS, GOES, "suggestions"),
    "rankings.Suspension.user": Policy(STAYS, STAYS, GOES, "suspensions"),
    "rankings.Vote.user": Policy(STAYS, GOES, GOES, "helpful_votes"),
    "socialaccount.SocialAccount.user": Policy(STAYS, STAYS, GOES, "identities"),
}
