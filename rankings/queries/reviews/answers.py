"""Reading the answers of many reviews at once."""

from typing import Any

from django.db.models import Prefetch

from rankings.models import Answer

# For `prefetch_related`: one query then fills every review's `given_answers`.
# Its type is left open, since django-stubs forbids filling a cached property, which Django allows.
ANSWERS: Any = Prefetch("answers", Answer.objects.in_order(), to_attr="given_answers")
