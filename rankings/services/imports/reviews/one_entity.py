"""The entity that a whole file is about."""

from rankings.services.file_fields import REVIEW_FIELDS
from rankings.services.imports.known_entities import KnownEntities
from rankings.services.imports.run import ImportRun
from rankings.tables.errors import BadFile, BadValue, quoted
from reviewsite.hints import option


def check_one_entity(run: ImportRun, entities: KnownEntities) -> None:
    """Find it before any row is read, so that a wrong name is refused once and not in each row."""
    if run.has("city") or run.has("region"):  # Then the rows choose between namesakes.
        return
    try:
        [given] = REVIEW_FIELDS["entity"].parse([run.options.entity])
        is_id = "entity_id" in run.table.match.positions
        entity = entities.find(given if is_id else "", "" if is_id else given, "", "")
    except BadValue as error:
        raise BadFile(error.message, " ", option("entity"), " takes a name or an id.") from None
    run.report.notices.append(f"Every row is a review of {quoted(entity.name)}.")
