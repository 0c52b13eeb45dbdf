"""Shared links, for the representatives and staff who ask for them."""

from io import BytesIO

import qrcode
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from qrcode.image.pil import PilImage
from qrcode.image.svg import SvgPathFillImage

from rankings.forms.drives import SharedLinkForm
from rankings.models import Drive
from rankings.queries.invitations.drives import may_end, may_share, shared_links, with_turnouts
from rankings.services.invitations.drives import ask_for_link, end_drive
from rankings.views.community.access import MemberRequest, render_refusal
from rankings.views.parameters import number_of, origin
from rankings.views.public.entities import find_entity
from reviewsite.refusals import Refusal

PAGE_SIZE = 20
_IMAGES = {"svg": (SvgPathFillImage, "image/svg+xml"), "png": (PilImage, "image/png")}


@login_required
def links_of(request: MemberRequest, pk: int) -> HttpResponse:
    entity = find_entity(pk)
    if not may_share(request.user, entity):
        raise PermissionDenied
    links = shared_links().filter(entity=entity).order_by("-pk")
    page = Paginator(links, PAGE_SIZE).get_page(number_of(request, "page"))
    form = SharedLinkForm(request.POST or None)
    context = {"entity": entity, "page": page, "links": with_turnouts(page), "form": form}
    if not form.is_valid():
        return render(request, "drives/links.html", context)
    try:
        drive = ask_for_link(user=request.user, entity=entity, **form.cleaned_data)
    except Refusal as refusal:
        return render_refusal(request, "drives/links.html", context, refusal)
    return redirect("shared-link", drive.pk)


@login_required
def link(request: MemberRequest, pk: int) -> HttpResponse:
    drive = _find_link(request, pk)
    if request.POST.get("action") == "end":
        try:
            end_drive(drive=drive, by=request.user)
            messages.success(request, _("The link no longer works. Its reviews stay."))
        except Refusal as refusal:
            messages.error(request, str(refusal))
        return redirect(request.path)
    [(_drive, turnout)] = with_turnouts([drive])
    context = {
        "drive": drive,
        "turnout": turnout,
        "address": _address(request, drive),
        "may_end": may_end(request.user, drive),
    }
    return render(request, "drives/link.html", context)


@login_required
@require_safe
def qr_code(request: MemberRequest, pk: int, extension: str) -> HttpResponse:
    image, content_type = _IMAGES[extension]
    address, file = _address(request, _find_link(request, pk)), BytesIO()
    qrcode.make(address, image_factory=image, box_size=30).save(file)
    return HttpResponse(file.getvalue(), content_type=content_type)


def _find_link(request: MemberRequest, pk: int) -> Drive:
    drive = get_object_or_404(shared_links(), pk=pk)
    if not may_share(request.user, drive.entity):
        raise PermissionDenied
    return drive


def _address(request: MemberRequest, drive: Drive) -> str:
    return origin(request) + reverse("invitation", args=[drive.code])
