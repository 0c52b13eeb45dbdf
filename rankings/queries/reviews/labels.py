"""The labels of invited reviews."""

from typing import Any

from django.db.models import Prefetch

from rankings.models import Drive

# For `prefetch_related`: one query then finds every review's `label`, and none if none is invited.
LABELS: Any = Prefetch("drive", Drive.objects.revealed(), to_attr="revealed_drive")
