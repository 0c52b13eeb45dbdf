"""`/healthz`, for a load balancer or an uptime monitor."""

from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse

from rankings.models import Heartbeat


def health(request: HttpRequest) -> HttpResponse:
    """503 only without the database: pages still serve without Redis and the workers."""
    try:
        heartbeat = Heartbeat.objects.first()
        jobs = "ok" if heartbeat and heartbeat.is_recent else "stalled"
    except Error:
        report, status = {"database": "down", "jobs": "unknown"}, 503
    else:
        report, status = {"database": "ok", "jobs": jobs}, 200
    return JsonResponse(report, status=status, headers={"Cache-Control": "no-store"})
