"""A representative's own pages, and the link that stops their daily mail."""

from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods, require_safe

from rankings.charts.trend import plot_trend
from rankings.models import Claim, Entity
from rankings.queries.reviews.answers import ANSWERS
from rankings.queries.reviews.averages import (
    Average,
    averages_by_month,
    averages_by_year,
    beside_the_category,
)
from rankings.queries.reviews.labels import LABELS
from rankings.queries.reviews.replies import unanswered
from rankings.services.representatives.daily_mail import turn_daily_mail_off, turn_daily_mail_on
from rankings.views.community.access import MemberRequest
from rankings.views.parameters import number_of, page_address
from rankings.views.public.entities import find_entity
from rankings.views.public.review_list import PAGE_SIZE
from rankings.views.unsubscribing import UnsubscribeView
from reviewsite.accounts.rules import can_send_mail


@login_required
@require_safe
def overview(request: MemberRequest) -> HttpResponse:
    claims = request.user.claims.open().select_related("entity").order_by("entity__name", "pk")
    approved = [claim.entity for claim in claims if claim.status == Claim.Status.APPROVED]
    if len(claims) == len(approved) == 1:
        return redirect("represented-entity", approved[0].pk)
    counts = dict(unanswered(*approved).order_by().values_list("entity").annotate(Count("pk")))
    rows = [(claim, counts.get(claim.entity_id, 0)) for claim in claims]
    return render(request, "represented/overview.html", {"rows": rows})


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def entity_page(request: MemberRequest, pk: int) -> HttpResponse:
    entity = find_entity(pk)
    claim = request.user.claims.in_force().filter(entity=entity).first()
    if claim is None:
        raise PermissionDenied(
            _("This page is for the representatives of %(name)s.") % {"name": entity}
        )
    if request.method == "POST":
        _set_daily_mail(request, claim)
        return redirect("represented-entity", entity.pk)
    reviews = unanswered(entity).with_authors().select_related("reply")
    pages = Paginator(reviews.prefetch_related(ANSWERS, LABELS, "entity__category"), PAGE_SIZE)
    page = pages.get_page(number_of(request, "page"))
    context = {
        "entity": entity,
        "claim": claim,
        "has_others": request.user.claims.open().count() > 1,
        "can_send_mail": can_send_mail(),
        "periods": _periods(entity),
        "comparison": beside_the_category(entity),
        "page": page,
        "here": page_address(request.path, page, {}),
    }
    return render(request, "represented/entity.html", context)


class StopDailyMail(UnsubscribeView):
    question = gettext_lazy("Do you want to stop the daily mail of new reviews?")
    outcome = gettext_lazy(
        "The daily mail of new reviews is off. To turn it on again, sign in and choose"
        " “My pages” in your account’s menu."
    )

    def stop(self, who: str) -> None:
        turn_daily_mail_off(Claim.objects.filter(user=int(who)))


def _set_daily_mail(request: MemberRequest, claim: Claim) -> None:
    if request.POST.get("daily_mail") == "on":
        turn_daily_mail_on(claim)
        messages.success(request, _("The daily mail is on."))
    elif request.POST.get("daily_mail") == "off":
        turn_daily_mail_off(Claim.objects.filter(pk=claim.pk))
        messages.success(request, _("The daily mail is off."))


def _periods(entity: Entity) -> list[dict[str, Any]]:
    months = {
        12 * day.year + day.month: (date_format(day, "M ’y"), average)
        for day, average in averages_by_month(entity).items()
    }
    label = entity.category.calendar.label
    years = {year: (label(year), average) for year, average in averages_by_year(entity).items()}
    series = {_("By month"): months, _("By year"): years}
    return [_chart(heading, rows) for heading, rows in series.items() if rows]


def _chart(heading: str, rows: Mapping[int, tuple[str, Average]]) -> dict[str, Any]:
    means = {step: average.mean for step, (_name, average) in rows.items()}
    names = {step: name for step, (name, _average) in rows.items()}
    trend = plot_trend(means, top=5, bottom=1, names=names) if len(rows) > 1 else None
    return {"heading": heading, "rows": list(rows.values()), "trend": trend}
