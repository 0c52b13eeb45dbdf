"""A model's own field rules, applied in a service."""

from django.core.exceptions import ValidationError
from django.db.models import Model
from django.utils.text import capfirst

from reviewsite.refusals import Refusal


def refuse_invalid(instance: Model) -> None:
    """Raise a refusal that names the first wrong field."""
    try:
        instance.clean_fields()
        instance.full_clean()
    except ValidationError as error:
        name, messages = next(iter(error.message_dict.items()))
        labels = {field.name: field.verbose_name for field in instance._meta.fields}
        if name not in labels:
            raise Refusal(messages[0]) from None
        raise Refusal(f"{capfirst(labels[name])}: {messages[0]}", field=name) from None
