from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from rankings.admin.actions import ActionAdmin, Confirmed
from rankings.models import FooterPage
from rankings.services.site.footer_pages import delete_footer_page, save_footer_page


@admin.register(FooterPage)
class FooterPageAdmin(ActionAdmin[FooterPage]):
    introduction = (
        "Pages of your own, such as a legal notice. Every footer links to them, and anyone can read"
        " them, even on a site for members only."
    )
    list_display = ["title", "slug", "position"]
    actions = ["delete_selected"]

    def get_fields(self, request: HttpRequest, obj: FooterPage | None = None) -> Any:
        return ["title", "slug", "text", *(["position"] if obj else [])]

    def get_prepopulated_fields(self, request: HttpRequest, obj: FooterPage | None = None) -> Any:
        return {} if obj else {"slug": ["title"]}

    def save_object(self, request: HttpRequest, obj: FooterPage, form: Any) -> None:
        save_footer_page(obj)

    @Confirmed("Delete", "They go for good, with their text.", "delete", destructive=True)
    def delete_selected(self, request: HttpRequest, selection: QuerySet[FooterPage]) -> str:
        return self.delete_each(request, selection, delete_footer_page)
