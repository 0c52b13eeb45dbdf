"""What the queue and the admin both say after a decision."""

from rankings.wording.phrases import agree, counted


def suspended_authors(count: int, *, of: int) -> str:
    """It counts reviews. A count of accounts would show that two reviews have one author."""
    done = f"Suspended the {agree(count, 'author', 'authors')} of {counted(count, 'review')}."
    why = " Imported reviews have no account, and only a superuser can suspend other staff."
    return done if count == of else done + why
