"""Hints, in the words of the import pages' forms."""

from rankings.forms.import_columns import field_label
from reviewsite.hints import Hint, Message, in_words

# What each option is called. {} stands for the value.
_NAMES = {
    "create_entities": "“Create missing entities”",
    "date_order": "the date order {}",
    "decimal": "“Decimal mark” set to {}",
    "default_date": "a default date",
    "entity": "“All about one entity”",
    "grid": "“Grid”",
    "mapping": "the choice “{}”",
    "matches": "A ticked match",
    "repeats": "“{}” under Repeats",
    "rescale": "the rating scale {}",
    "scale": "“Scale in words”",
    "sheet": "“Sheet”",
    "source": "“Source”",
    "year": "“Year”",
}
# For these, "use" and a name would not say what to do.
_STEPS = {
    "encoding": "choose the encoding {}",
    "entity": "give its name under “All about one entity”",
    "grid": "fill in “Grid” with “{}”",
    "header_row": "give its line under “Header row”",
    "mapping": "set the column to “{}”",
    "matches": "tick that match in the preview",
    "missing": "set “No value” to {}",
    "places_apart": "tick “Keep namesakes apart”",
    "scale": "set “Scale in words” to {}",
    "skip_invalid": "preview it again, and load it without the bad rows",
    "year": "give it under “Year”",
}


def for_the_page(message: Message) -> str:
    return in_words(message, _as_setting)


def _as_setting(hint: Hint) -> str:
    option, value = hint["option"], hint["value"]
    if option == "mapping":
        value = "Not used" if value == "" else field_label(hint["field"]) or "Feeds"
    if option == "scale" and "…" in (value or ""):  # A pattern, and not a scale to copy.
        value = "its words from the worst to the best"
    wording = (_STEPS.get(option) or f"use {_NAMES[option]}") if hint["is_step"] else _NAMES[option]
    return wording.format(value or "").strip()
