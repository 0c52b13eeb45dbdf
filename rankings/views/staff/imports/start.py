"""The page with the upload form, the history and the downloads."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from rankings.forms.categories import NewCategoryForm
from rankings.forms.imports import UploadForm
from rankings.models import Import, Tally
from rankings.queries.publishing.editions import editions_by_category
from rankings.services.imports.uploads import start_upload
from rankings.views.staff.access import StaffRequest, staff_required
from rankings.views.staff.imports.wording import for_the_page
from reviewsite.refusals import Refusal

HISTORY_PAGE = 20


@staff_required("rankings.add_import")
def imports(request: StaffRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    form = UploadForm(request.POST, request.FILES)
    if form.is_valid():
        try:
            name = form.cleaned_data["file"].name
            return redirect(start_upload(**form.cleaned_data, name=name, by=request.user))
        except Refusal as refusal:
            form.add_error("file", for_the_page(refusal.message))
    return _page(request, upload_form=form)


@staff_required("rankings.add_import", "rankings.add_category")
@require_POST
def add_category(request: StaffRequest) -> HttpResponse:
    form = NewCategoryForm(request.POST)
    if form.is_valid():
        try:
            category = form.save()
        except Refusal as refusal:
            form.add_error("name", str(refusal))
        else:
            messages.success(request, f"{category} is ready for its first file.")
            return redirect(f"{reverse('staff-imports')}?category={category.slug}")
    return _page(request, category_form=form)


def _page(
    request: StaffRequest,
    *,
    upload_form: UploadForm | None = None,
    category_form: NewCategoryForm | None = None,
) -> HttpResponse:
    history = Import.objects.select_related("category", "created_by").defer("layout")
    context = {
        "upload_form": upload_form or UploadForm(initial=request.GET.dict()),
        "category_form": category_form or NewCategoryForm(),
        "categories": [(each.category, each.published) for each in editions_by_category()],
        "has_reviews": Tally.objects.exists(),
        "page": Paginator(history.order_by("-pk"), HISTORY_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "staff/imports/start.html", context)
