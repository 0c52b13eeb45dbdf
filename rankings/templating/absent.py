"""What a template gets for a name that has no value."""

from collections.abc import Mapping
from typing import Any

from jinja2 import StrictUndefined
from jinja2.utils import missing


class Absent(StrictUndefined):
    """Showing it, or looping over it, is an error. A template may only ask whether it is there.

    It may ask that of a name that the view left out, a key that a dictionary lacks, and anything
    of None. To ask an object for an attribute that it lacks is always an error.
    """

    __slots__ = ()

    def __bool__(self) -> bool:  # type: ignore[override]
        self._must_be_optional()
        return False

    def __eq__(self, other: object) -> bool:  # type: ignore[override]
        return bool(self)

    def __ne__(self, other: object) -> bool:  # type: ignore[override]
        return not self

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        self._must_be_optional()
        return self

    def _must_be_optional(self) -> None:
        owner = self._undefined_obj
        if not (owner is missing or owner is None or isinstance(owner, Mapping)):
            self._fail_with_undefined_error()
