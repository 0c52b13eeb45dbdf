"""What it means for an entity to match what was typed. Every search of entities starts here."""

from dataclasses import dataclass

from django.db.models import Q

from rankings.folding import fold

LONGEST_QUERY = 200
_MOST_WORDS = 10
# People add these where a name has none, or has "&".
_FILLERS = {"and", "at", "in", "of", "the"}
_SHORT_FORMS = {"saint": "st", "mount": "mt", "fort": "ft"}
_OTHER_SPELLING = _SHORT_FORMS | {short: long for long, short in _SHORT_FORMS.items()}


@dataclass(frozen=True)
class Term:
    """A typed word. It matches the start of a word, or the whole of its other spelling."""

    word: str
    other_spelling: str  # The word itself, if it has no other.


def terms_of(query: str) -> list[Term]:
    words = list(dict.fromkeys(fold(query[:LONGEST_QUERY]).split()))[:_MOST_WORDS]
    return [Term(word, _OTHER_SPELLING.get(word, word)) for word in words]


def required(terms: list[Term]) -> list[Term]:
    return [term for term in terms if term.word not in _FILLERS] or terms


def entities_named(query: str) -> Q:
    """Every match, merged entities too, as a filter. `search_entities` finds the best, quicker."""
    matches = [
        Q(search_text__contains=f" {term.word}") | has_word(term.other_spelling)
        for term in required(terms_of(query))
    ]
    return Q(*matches) if matches else Q(name=query)


def entities_by_name_or_id(query: str) -> Q:
    return entities_named(query) | Q(external_id=query)


def has_word(word: str) -> Q:
    return Q(search_text__contains=f" {word} ") | Q(search_text__endswith=f" {word}")
