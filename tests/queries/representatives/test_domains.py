import pytest

from rankings.queries.representatives.domains import Evidence, compare_domains

MATCH, SHARED, PROVIDER, OTHER, _, NO_WEBSITE = Evidence


@pytest.mark.parametrize(
    ("domain", "website", "expected"),
    [
        ("elm.edu", "https://elm.edu", MATCH),
        ("Elm.EDU", "http://WWW.elm.edu.:8080/", MATCH),
        ("staff.elm.edu", "https://www.elm.edu/", MATCH),
        ("elm.kent.sch.uk", "https://www.elm.kent.sch.uk", MATCH),
        ("xn--cole-9oa.fr", "https://école.fr", MATCH),
        ("notelm.edu", "https://elm.edu", OTHER),
        ("elm.edu.example.org", "https://elm.edu", OTHER),
        ("еlm.edu", "https://elm.edu", OTHER),  # Its first letter is Cyrillic.
        ("elm.edu", "https://elm.edu@example.org/", OTHER),
        ("oak.kent.sch.uk", "https://elm.kent.sch.uk", OTHER),
        ("oak.wordpress.com", "https://elm.wordpress.com", OTHER),
        ("github.io", "https://elm.github.io", OTHER),
        ("gmail.com", "https://elm.edu", OTHER),
        ("district.org", "https://elm.district.org", SHARED),
        ("google.com", "https://sites.google.com/view/elm", SHARED),
        ("medium.com", "https://medium.com/@elm", SHARED),
        ("gmail.com", "https://gmail.com", PROVIDER),
        ("comcast.net", "https://home.comcast.net/~elm", PROVIDER),
        ("elm.co.uk", "https://www.co.uk", PROVIDER),
        ("elm.edu", "", NO_WEBSITE),
    ],
)
def test_what_an_address_says_about_a_website(domain, website, expected):
    assert compare_domains(f"head@{domain}", website) == expected
