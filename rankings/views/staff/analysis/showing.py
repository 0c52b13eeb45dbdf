"""What the pages that show an analysis share."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.utils.http import urlencode

from rankings.analyses.comparison import compare
from rankings.analyses.parts import Analysis, Table
from rankings.downloads import csv_download
from rankings.forms.analysis import RulesForm, SettingsForm
from rankings.models import Category
from rankings.queries.analysis.study import Study, load_study
from rankings.scoring.comparison import Comparison
from rankings.views.staff.access import staff_required
from rankings.wording.phrases import exact

analyst_required = staff_required("rankings.compare_methods")


def open_study(slug: str) -> Study:
    return load_study(get_object_or_404(Category, slug=slug))


def compare_as_asked(study: Study, form: SettingsForm) -> Comparison | None:
    """None if a setting is wrong. Each empty field is given its default as a placeholder."""
    is_valid = form.is_valid()
    own = compare(study, year=form.cleaned_data.get("year"))
    rules = own.values.rules
    show_defaults(
        form,
        prior_weight=rules.prior_weight,
        prior_mean=rules.prior_mean or "average",
        threshold=rules.threshold,
        top=own.top,
        percentile=own.values.percentile,
        half_life=own.values.half_life,
    )
    return compare(study, **form.given()) if is_valid else None


def show_defaults(form: SettingsForm, **defaults: float | str | None) -> None:
    for name in form.fields.keys() & defaults.keys():
        default = defaults[name]
        text = default if isinstance(default, str) else exact(default or 0)
        form.fields[name].widget.attrs["placeholder"] = text


def show_analysis(
    request: HttpRequest,
    template: str,
    analysis: Analysis | None,
    form: SettingsForm,
    **context: Any,
) -> HttpResponseBase:
    """The page, or with `?download=` one of its tables. No analysis means that `form` is wrong."""
    if analysis and (key := request.GET.get("download")):
        if key not in analysis.tables:
            raise Http404
        return download(request, analysis.tables[key])
    tried = {name: request.GET[name] for name in RulesForm.base_fields if request.GET.get(name)}
    context |= {
        "analysis": analysis,
        "form": form,
        "is_trying": any(map(form.has_value, form.fields)),
        "tried": f"?{urlencode(tried)}" if tried and analysis else "",  # Kept from page to page.
        "categories": Category.objects.all(),
    }
    status = context.pop("status", 200 if analysis else 400)
    return render(request, f"staff/analysis/{template}.html", context, status=status)


def download(request: HttpRequest, table: Table) -> HttpResponseBase:
    page = request.path.strip("/").split("/")[1:]
    return csv_download("-".join([*page, table.key]) + ".csv", *table.as_csv())
