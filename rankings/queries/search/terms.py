"""What it means for an entity to match what was typed. Every search of entities starts here."""

from django.db.models import Q

from rankings.folding import fold

LONGEST_QUERY = 200
_MOST_WORDS = 10
# People add these where a name has none, or has "&".
_FILLERS = {"and", "at", "in", "of", "the"}
_SHORT_FORMS = {"saint": "st", "mount": "mt", "fort": "ft"}
_OTHER_SPELLING = _SHORT_FORMS | {short: long for long, short in _SHORT_FORMS.items()}


def terms_of(query: str) -> list[str]:
    """A term matches the start of a word, or the whole of a word that is its other spelling."""
    return list(dict.fromkeys(fold(query[:LONGEST_QUERY]).split()))[:_MOST_WORDS]


def required(terms: list[str]) -> list[str]:
    return [term for term in terms if term not in _FILLERS] or terms


def other_spelling(term: str) -> str:
    return _OTHER_SPELLING.get(term, term)


def entities_named(query: str) -> Q:
    """Every match, merged entities too, as a filter. `search_entities` finds the best, quicker."""
    matches = [_has_term(term) for term in required(terms_of(query))]
    return Q(*matches) if matches else Q(name=query)


def entities_by_name_or_id(query: str) -> Q:
    return entities_named(query) | Q(external_id=query)


def has_word(word: str) -> Q:
    return Q(search_text__contains=f" {word} ") | Q(search_text__endswith=f" {word}")


def _has_term(term: str) -> Q:
    is_begun = Q(search_text__contains=f" {term}")
    return is_begun | has_word(other_spelling(term)) if term in _OTHER_SPELLING else is_begun
