"""What a service checks before it saves: a model's field rules, other writers, and reasons."""

from collections.abc import Collection
from typing import TypeVar

from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator, ProhibitNullCharactersValidator
from django.db.models import Model, QuerySet
from django.utils.text import capfirst

from reviewsite.refusals import Refusal

M = TypeVar("M", bound=Model)

_LONGEST_REASON = 2000


def refuse_invalid(instance: Model) -> None:
    """Raise a refusal that names the first wrong field."""
    try:
        _check_text(instance)
        instance.full_clean()
    except ValidationError as error:
        name, messages = next(iter(error.message_dict.items()))
        labels = {field.name: field.verbose_name for field in instance._meta.fields}
        if name not in labels:
            raise Refusal(messages[0]) from None
        raise Refusal(f"{capfirst(labels[name])}: {messages[0]}", field=name) from None


def _check_text(instance: Model) -> None:
    """Django leaves these two checks of text to forms, which commands and imports do not have."""
    for field in instance._meta.fields:
        if isinstance(value := getattr(instance, field.attname), str):
            try:
                ProhibitNullCharactersValidator()(value)
                MaxLengthValidator(field.max_length or len(value))(value)
            except ValidationError as error:
                raise ValidationError({field.name: error}) from None


def as_stored(instance: M, *, among: QuerySet[M]) -> M:
    """Its row as it is now, to compare with. Refuses if that has gone."""
    if (stored := among.filter(pk=instance.pk).first()) is None:
        raise Refusal(f"{instance} has been deleted meanwhile, so nothing was saved.")
    return stored


def keep_only_changes(instance: Model, changed: Collection[str] | None) -> None:
    """Read its other fields anew, so that saving it undoes nobody's later change. None is all."""
    if changed is not None:
        names = {field.name for field in instance._meta.concrete_fields}
        instance.refresh_from_db(fields=names.difference(changed))


def require_reason(text: str) -> None:
    """For a decision against one person."""
    if not text.strip():
        raise Refusal("Give a reason. The person will read it.", field="reason")


def public_reason(text: str, *, field: str) -> str:
    """The reason as it is stored, for a field that is written without saving its whole row."""
    if not 0 < len(text.strip()) <= _LONGEST_REASON or "\0" in text:
        raise Refusal(
            f"Give a reason for the public, of up to {_LONGEST_REASON:,} characters.",
            field=field,
        )
    return text.strip()
