"""What is stored, one file a concept. Constraints live in the database."""

from rankings.models.category import Category, CategoryState
from rankings.models.edition import Edition, Standing
from rankings.models.entity import Entity
from rankings.models.imports import DeletedReview, Import
from rankings.models.job import Heartbeat, Job
from rankings.models.methodology import Methodology
from rankings.models.moderation import StaffAction
from rankings.models.review import Review
from rankings.models.tally import Tally

__all__ = [
    "Category",
    "CategoryState",
    "DeletedReview",
    "Edition",
    "Entity",
    "Heartbeat",
    "Import",
    "Job",
    "Methodology",
    "Review",
    "StaffAction",
    "Standing",
    "Tally",
]
