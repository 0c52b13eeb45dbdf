"""The admin's first page: each category with what can be done to it, and what needs attention."""

from collections import defaultdict
from typing import Any

from django import template
from django.contrib import admin

from rankings.models import Category, Job
from rankings.queries.jobs.problems import current_problems
from rankings.queries.publishing.editions import editions_by_category, editions_by_list

register = template.Library()


@register.inclusion_tag("admin/category_cards.html", takes_context=True)
def category_cards(context: template.RequestContext) -> dict[str, Any]:
    categories: Any = admin.site.get_model_admin(Category)
    lists = defaultdict(list)
    for each in editions_by_list():
        lists[each.category].append(each)
    cards = [
        (
            editions.live,
            editions.latest,
            lists[editions.category],
            categories.get_links(context.request, editions.category),
        )
        for editions in editions_by_category()
    ]
    return {"cards": cards, "perms": context["perms"]}


@register.inclusion_tag("admin/job_warnings.html", takes_context=True)
def job_warnings(context: template.RequestContext) -> dict[str, Any]:
    if not admin.site.get_model_admin(Job).has_view_permission(context.request):
        return {}
    return {"problems": current_problems(), "failed": Job.objects.failed().count()}
