import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankings.queries.search.index import NameIndex, Part
from rankings.queries.search.matching import find_matches
from rankings.queries.search.segment import Listed, Segment

NAMES = {
    "Halvard University": "",
    "Halvard Square College of Hair": "",
    "Corrigan Mallow University": "",
    "University of Norte Dune": "",
    "University of Cascadia-Los Alamos": "",
    "University of Cascadia-Brinkley": "",
    "New Yarrow University": "",
    "Darnmouth College": "",
    "University of Marsh-Darnmouth": "",
    "Vesper Polytechnic Institute and State University": "",
    "West Vesper Hospital Department of Rad Tech": "",
    "Kestrel Institute of Mining": "Big Dig\nHalvard",
    "CMSC330": "",
    "MATH 141": "",
    "北海道青葉高等学校": "",
    "サクラ学園": "",
    "Fairfield Academy": "",
    "!!!": "",
    **{
        f"{town} {kind}": ""
        for town in ("Ash", "Birch", "Cedar")
        for kind in ("College", "University")
    },
}
ORDER = list(NAMES)


@pytest.fixture(scope="module")
def index():
    entities = (
        Listed(pk, 1, None, f"X-{900 + pk}", name, NAMES[name], "", "", "")
        for pk, name in enumerate(NAMES)
    )
    return NameIndex([Part.whole(Segment(entities), {})], {})


def names(index, query):
    return [ORDER[pk] for pk in find_matches(index, query).ids]


@pytest.mark.parametrize(
    ("query", "first", "corrected"),
    [
        ("Halverd Univ", "Halvard University", "halvard univ"),
        ("Corrigan Malow", "Corrigan Mallow University", "corrigan mallow"),
        ("Univeristy of Norte Dune", "University of Norte Dune", "university of norte dune"),
        ("Corrigan Mallow College", "Corrigan Mallow University", "corrigan mallow"),
        ("best corrigan mallow", "Corrigan Mallow University", "corrigan mallow"),
        ("Fairfieldxacademy", "Fairfield Academy", "fairfield academy"),
        ("MATH 1x41", "MATH 141", "math 141"),
        ("Nortedune", "University of Norte Dune", ""),
        ("Fair field", "Fairfield Academy", ""),
        ("UCLA", "University of Cascadia-Los Alamos", ""),
        ("N.Y.U.", "New Yarrow University", ""),
        ("UC Brinkley", "University of Cascadia-Brinkley", ""),
        ("Vesper Tech", "Vesper Polytechnic Institute and State University", ""),
        ("bigdig", "Kestrel Institute of Mining", ""),
        ("Halvard", "Kestrel Institute of Mining", ""),
        ("halv", "Halvard University", ""),
        ("x-902", "Corrigan Mallow University", ""),
        ("CMSC 330", "CMSC330", ""),
        ("math141", "MATH 141", ""),
        ("青葉", "北海道青葉高等学校", ""),
        ("校", "北海道青葉高等学校", ""),
        ("青葉高校", "北海道青葉高等学校", "青葉高"),
        ("さくら", "サクラ学園", ""),
        ("!!!", "!!!", ""),
    ],
)
def test_what_people_type_finds_the_name(index, query, first, corrected):
    assert (names(index, query)[0], find_matches(index, query).corrected) == (first, corrected)


def test_a_guess_follows_the_names_that_have_every_word(index):
    found = names(index, "Darnmouth University")
    assert found == ["University of Marsh-Darnmouth", "Darnmouth College"]


def test_nothing_is_guessed_beside_an_exact_name(index):
    assert names(index, "Ash College") == ["Ash College"]


@pytest.mark.parametrize(
    "query", ["", "?", "xyzzy", "Zzyzx University", "asdf qwer", "331", "紅葉"]
)
def test_nonsense_finds_nothing(index, query):
    assert names(index, query) == []


@given(st.text(max_size=300) | st.lists(st.sampled_from(ORDER)).map(" ".join))
def test_any_text_finds_each_entity_at_most_once(index, query):
    found = names(index, query)
    assert len(found) == len(set(found))
