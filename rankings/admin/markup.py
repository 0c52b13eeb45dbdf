"""Links between the admin's pages, and the badges in its lists."""

from django.db.models import Model
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString


def list_address(model: type[Model], **filters: str | int) -> str:
    return reverse(f"admin:rankings_{model._meta.model_name}_changelist", query=filters)


def link_to(obj: Model) -> SafeString:
    address = reverse(f"admin:rankings_{obj._meta.model_name}_change", args=[obj.pk])
    return format_html('<a href="{}">{}</a>', address, obj)


def badge(state: str, label: str) -> SafeString:
    return format_html('<span class="badge is-{}">{}</span>', state, label)
