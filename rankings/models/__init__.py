"""What is stored, one file a concept. Constraints live in the database."""

from rankings.models.alert import Alert
from rankings.models.assessment import Assessment
from rankings.models.category import Category, CategoryState
from rankings.models.edition import Edition, Standing
from rankings.models.entity import Entity
from rankings.models.flag import Flag
from rankings.models.imports import (
    DeletedEntity,
    DeletedReview,
    EntityChange,
    ExportSecret,
    Import,
    ImportChunk,
    ReviewChange,
)
from rankings.models.job import Heartbeat, Job
from rankings.models.log import StaffAction
from rankings.models.methodology import Methodology
from rankings.models.moderation import Report, Screening, Suggestion
from rankings.models.notice import Notice
from rankings.models.profile import SiteProfile
from rankings.models.review import Review
from rankings.models.suspension import Suspension
from rankings.models.tally import Tally
from rankings.models.token import ApiToken
from rankings.models.vote import Vote

__all__ = [
    "Alert",
    "ApiToken",
    "Assessment",
    "Category",
    "CategoryState",
    "DeletedEntity",
    "DeletedReview",
    "Edition",
    "Entity",
    "EntityChange",
    "ExportSecret",
    "Flag",
    "Heartbeat",
    "Import",
    "ImportChunk",
    "Job",
    "Methodology",
    "Notice",
    "Report",
    "Review",
    "ReviewChange",
    "Screening",
    "SiteProfile",
    "StaffAction",
    "Standing",
    "Suggestion",
    "Suspension",
    "Tally",
    "Vote",
]
