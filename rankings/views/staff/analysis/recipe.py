"""Building a list or changing its recipe, with a preview of what that would do."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from rankings.analyses.lists.preview import analyse_recipe
from rankings.analyses.lists.tables import public_page
from rankings.forms.recipes import RecipeForm, SavingForm
from rankings.models import Category, RankedList, Recipe
from rankings.models.recipe import what_counts
from rankings.queries.analysis.study import Named
from rankings.queries.publishing.list_inputs import Terms
from rankings.queries.publishing.methodologies import methodology_history, timeline_of
from rankings.queries.publishing.years import first_open_year
from rankings.services.locks import lock_category
from rankings.services.publishing.lists import refuse_bad_terms, set_list
from rankings.services.publishing.methodologies import start_of_change
from rankings.views.staff.access import StaffRequest
from rankings.views.staff.analysis.lists import open_list
from rankings.views.staff.analysis.showing import analyst_required, download
from rankings.years import Calendar
from reviewsite.refusals import Refusal


@analyst_required
def new_list(request: StaffRequest, slug: str) -> HttpResponseBase:
    return _build(request, get_object_or_404(Category, slug=slug), None)


@analyst_required
def change_list(request: StaffRequest, slug: str, list_slug: str) -> HttpResponseBase:
    ranked_list = open_list(slug, list_slug)
    return _build(request, ranked_list.category, ranked_list)


def _build(
    request: StaffRequest, category: Category, ranked_list: RankedList | None
) -> HttpResponseBase:
    """One form serves the preview, its downloads and saving, so that nothing typed is lost."""
    timeline = timeline_of(ranked_list) if ranked_list else None
    present = Terms.of(timeline.current) if timeline else None
    form = RecipeForm(request.POST or None, category, present)
    terms = _checked_terms(form, category) if form.is_bound else present
    saving = _saving_form(request, category.calendar, ranked_list)
    if saving.is_bound and terms and saving.is_valid():
        try:
            outcome = _save(request, category, ranked_list, terms, saving)
        except Refusal as refusal:
            saving.add_error(
                refusal.field if refusal.field in saving.fields else None, str(refusal)
            )
        else:
            messages.success(request, outcome)
            return redirect("staff-lists", category.slug)

    analysis = None
    if terms:
        analysis = analyse_recipe(
            category,
            terms,
            form.cleaned_data["year"] if form.is_bound else category.calendar.current_year,
            present=present if form.is_bound else None,
            mend_at=_values_page if request.user.has_perm("rankings.change_fact") else public_page,
        )
        if table := analysis.tables.get(request.POST.get("download", "")):
            return download(request, table)
    context = {
        "category": category,
        "ranked_list": ranked_list,
        "timeline": timeline,
        "form": form,
        "saving": saving,
        "analysis": analysis,
        "frozen": ranked_list and not saving.is_bound and _frozen_start(ranked_list, saving),
        "inside_form": True,
    }
    status = 400 if form.errors or saving.errors else 200
    return render(request, "staff/analysis/recipe.html", context, status=status)


def _checked_terms(form: RecipeForm, category: Category) -> Terms | None:
    if not form.is_valid():
        return None
    try:
        refuse_bad_terms(category, form.terms)
    except Refusal as refusal:
        form.add_error(None, str(refusal))
        return None
    return form.terms


def _saving_form(
    request: StaffRequest, calendar: Calendar, ranked_list: RankedList | None
) -> SavingForm:
    """It is checked only by its own button. A preview hands back what was typed in it."""
    is_saving = "save" in request.POST
    if is_saving and not request.user.has_perm("rankings.add_recipe"):
        raise PermissionDenied
    initial: dict[str, Any] = {}
    help_text = "The first year that it ranks. Leave it empty for every year that has values."
    if ranked_list:
        open_from = first_open_year(ranked_list)
        # Starting before the present version would leave that one in force.
        starts = filter(None, [open_from, timeline_of(ranked_list).current.from_year])
        initial = {
            "name": ranked_list.name,
            "description": ranked_list.description,
            "from_year": max(starts, default=None),
            "seen": _newest(ranked_list).pk,
        }
        help_text = "The first year that this recipe ranks. Leave it empty for every year."
        if open_from:
            first = calendar.label(open_from)
            help_text = f"{first} or later. Published editions stay exactly as they are."
    typed = request.POST.dict()
    form = SavingForm(typed if is_saving else None, calendar, initial=initial | typed)
    if ranked_list:
        del form.fields["slug"]
    form.fields["from_year"].help_text = help_text
    return form


def _frozen_start(ranked_list: RankedList, saving: SavingForm) -> str:
    """Why saving would refuse the first year that is typed, so that a preview can say so."""
    try:
        start_of_change(ranked_list, saving.fields["from_year"].clean(saving["from_year"].value()))
    except ValidationError:
        pass  # It may be half typed.
    except Refusal as refusal:
        return str(refusal)
    return ""


@transaction.atomic
def _save(
    request: StaffRequest,
    category: Category,
    ranked_list: RankedList | None,
    terms: Terms,
    saving: SavingForm,
) -> str:
    """Returns what to tell them."""
    typed = dict(saving.cleaned_data)
    seen, by = typed.pop("seen"), request.user
    lock_category(category)  # So that what is checked here still holds when it is saved.
    if not ranked_list:
        if taken := category.lists.filter(slug=typed["slug"]).first():
            raise Refusal(f"The list “{taken}” has the slug “{taken.slug}” already.", field="slug")
        made = set_list(category=category, by=by, **typed, **vars(terms))
        return f"Made the list “{made.ranked_list}”. Its live ranking is public now."

    start = start_of_change(ranked_list, typed["from_year"])
    old = timeline_of(ranked_list).in_force(start)
    same = old.what_counts == what_counts(terms.factors, terms.conditions, terms.years_averaged)
    if same and not old.starts_after(start):
        names = {name: typed[name] for name in ("name", "description")}
        set_list(category=category, slug=ranked_list.slug, reason=old.reason, by=by, **names)
        return f"Saved “{typed['name']}”. Its recipe is as it was."
    if seen != (newest := _newest(ranked_list)).pk:
        saving.data = {**saving.data, "seen": newest.pk}
        raise Refusal(
            f"Since you opened this page, the recipe was changed to: {newest}."
            " Save again to go ahead with yours."
        )
    recipe = set_list(category=category, slug=ranked_list.slug, by=by, **typed, **vars(terms))
    saved = f"Changed “{recipe.ranked_list}” from {recipe.from_label or 'the start'}."
    if later := timeline_of(ranked_list).after(recipe.from_year):
        saved += f" The version that was set for {later[0].from_label} still takes over then."
    return f"{saved} No published edition has changed."


def _newest(ranked_list: RankedList) -> Recipe:
    return methodology_history(ranked_list)[0]


def _values_page(named: Named) -> str:
    return reverse("admin:rankings_fact_values", args=[named.pk])
