"""Why a request was not carried out, in words for the person who made it.

Services raise these. Pages, the API, the admin, commands and jobs each show them in their own way.
"""

from reviewsite.hints import Message, in_words, plainly


class Refusal(Exception):
    """The input is wrong, or does not fit the state of things. Nothing was changed."""

    status = 400

    def __init__(self, *message: Message, field: str | None = None) -> None:
        super().__init__(*message)
        self.message, self.field = message, field
        self.headers: dict[str, str] = {}  # What an HTTP answer sends with the status.

    def __str__(self) -> str:
        return in_words(self.message, plainly)


class NotAllowed(Refusal):
    """This person may not do that, whatever the input."""

    status = 403


class Conflict(Refusal):
    """Someone else's change stands in the way."""

    status = 409


class Unavailable(Refusal):
    """A service that the site relies on has failed."""

    status = 503


class RateLimited(Refusal):
    """The same request will work after `retry_after` seconds."""

    status = 429

    def __init__(self, message: str, *, retry_after: int) -> None:
        super().__init__(message)
        self.retry_after = retry_after
        self.headers["Retry-After"] = str(retry_after)
