"""Reading the answers of many reviews at once."""

from django.db.models import Prefetch

from rankings.models import Answer

# For `prefetch_related`: one query then fills every review's `given_answers`.
ANSWERS = Prefetch("answers", Answer.objects.in_order(), to_attr="given_answers")
