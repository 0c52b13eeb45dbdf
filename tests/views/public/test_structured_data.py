import json
import re

import pytest


@pytest.mark.parametrize(("name", "kind"), [("Ash", "LocalBusiness"), ("Dale", "Product")])
def test_a_rating_is_given_on_a_type_that_google_shows_ratings_for(client, town, name, kind):
    page = client.get(town[name].get_absolute_url()).text
    data = json.loads(re.search(r'ld\+json">(.*?)</script>', page)[1])
    assert (data["@type"], data["aggregateRating"]["@type"]) == (kind, "AggregateRating")
    assert ("address" in data) == (kind == "LocalBusiness")  # Google requires it of that type.
