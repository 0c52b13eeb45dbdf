"""Finding an entity again, after waiting for a lock."""

from django.utils.translation import gettext as _

from rankings.models import Entity
from reviewsite.refusals import NotAllowed


def reread(entity: Entity) -> Entity:
    """The entity as it is stored, or the one that it was merged into."""
    try:
        stored = Entity.objects.get(pk=entity.pk)
    except Entity.DoesNotExist:
        raise NotAllowed(_("%(name)s has been removed.") % {"name": entity}) from None
    return stored.merged_into or stored
