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
    "name it with --encoding": "choose that under “Encoding”",
    "use --encoding": "choose the encoding",
    "use --header-row": "give its line under “Header row”",
    "use --missing": "set “No value” to",
    "use --map city=COLUMN": "tick “Keep namesakes apart”",
    "use --map region=COLUMN": "tick “Keep namesakes apart”",
    "use --map city= with nothing after it": "set the column to “Not used”",
    "use --map region= with nothing after it": "set the column to “Not used”",
    "use --map entity=COLUMN": "set the column to “Name of what is reviewed”",
    "--create-entities": "“Create missing entities”",
    "use --map date=COLUMN": "set it to “Date”",
    "with --map review_id=": "by setting the column to “Not used”.",
    "To load the others, use --skip-invalid.": "Preview it again to load the others.",
}


def for_the_page(message: str) -> str:
    for option, field in _FIELDS.items():
        message = message.replace(option, field)
    return message
