"""Messages name the commands' options. On these pages, they name the form's fields."""

_FIELDS = {
    "--rescale": "the rating scale",
    "--date-order": "the date order",
    "--default-date YYYY-MM-DD": "a default date",
    "--default-date": "the default date",
    "--repeats skip": "“skip” under Repeats",
    "Use --repeats add": "Use “add” under Repeats",
    "--repeats update": "“update”",
    "--repeats add": "“add”",
    "--create-entities": "“Create missing entities”",
    "use --map date=COLUMN": "set it to “Date”",
    "with --map review_id=": "by setting the column to “Not used”.",
    "To load the others, use --skip-invalid.": "Preview it again to load the others.",
}


def for_the_page(message: str) -> str:
    for option, field in _FIELDS.items():
        message = message.replace(option, field)
    return message
