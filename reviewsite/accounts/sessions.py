"""Django's sessions in the database, read by a compiled query."""

from datetime import datetime

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from reviewsite.compiled import Rows, compiled_once


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        session: Session | None = _unexpired.first(self.session_key, timezone.now())
        if session is None:
            self._session_key = None
        return session


@compiled_once
def _unexpired(key: str | None, now: datetime) -> Rows:
    return Session.objects.filter(session_key=key, expire_date__gt=now)
