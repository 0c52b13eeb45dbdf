"""Exports of well-known products, whose headers would mislead one by one.

In a Goodreads library "Author" wrote the book, and from Outscraper "rating" is the place's mean.
"""

from collections.abc import Collection

# The keys of the headers that give a product away, and each field's header there. "" is none.
_PRODUCTS: dict[str, dict[str, str]] = {
    # Letterboxd. In a diary or a file of reviews, the URI is the entry's and not the film's.
    "name year letterboxduri": {"entity": "Name", "qualifier": "Year"},
    # Goodreads. "Date Read" is often empty, and "Book Id" is that of one edition.
    "bookid myrating exclusiveshelf": {
        "entity": "Title",
        "qualifier": "Author",
        "rating": "My Rating",
        "date": "Date Added",
        "text": "My Review",
        "author": "",
    },
    # Amazon's own files, and those made for research.
    "productparent producttitle": {"entity": "product_title", "title": "review_headline"},
    "asin reviewerid unixreviewtime": {"entity_id": "asin", "date": "unixReviewTime"},
    # Google Maps, from Takeout, Apify and Outscraper.
    "propertiesfivestarratingpublished": {
        "entity": "properties.location.name",
        "rating": "properties.five_star_rating_published",
        "date": "properties.date",
        "text": "properties.review_text_published",
    },
    "islocalguide publishedatdate stars": {"entity": "title", "rating": "stars", "author": "name"},
    "authortitle reviewrating": {
        "rating": "review_rating",
        "date": "review_timestamp",
        "author": "author_title",
    },
    # The registers of schools in England and in the United States.
    "urn establishmentname": {
        "id": "URN",
        "name": "EstablishmentName",
        "city": "Town",
        "region": "County (name)",
        "website": "SchoolWebsite",
        "closed_since": "CloseDate",
    },
    "ncessch schname": {"id": "NCESSCH", "name": "SCH_NAME", "city": "LCITY", "region": "LSTATE"},
}


def product_headers(keys: Collection[str]) -> dict[str, str]:
    """By field, if the keys of a file's headers are those of a known product."""
    fitting = (each for signs, each in _PRODUCTS.items() if all(s in keys for s in signs.split()))
    return next(fitting, {})
