"""What the admin's and allauth's templates take from the site."""

from django import template
from django.template.loader import render_to_string

from rankings.templating.pictures import icon
from rankings.views.frame import site_frame

register = template.Library()
register.simple_tag(icon)
register.simple_tag(site_frame)


@register.simple_block_tag(takes_context=True)
def framed(context: template.RequestContext, content: str, title: str) -> str:
    """One of allauth's own pages, in the frame that our account pages have."""
    page = {"title": title, "content": content}
    return render_to_string("account/base.html", page, context.request)
