from rankings.models import Review
from rankings.services.reviews.deletion import delete_reviews
from rankings.services.reviews.writing import save_review
from tests.factories import make_entity

FILE = (
    "entity,rating,title,text\nElm,5,Ask al@example.com,Or bo@example.org. Lunch@12.30\nOak,1,,Hm\n"
)


def test_addresses_are_masked_and_counted_and_stay_masked(site):
    site.reviews(FILE)
    assert "Email addresses masked in titles and texts: 2." in site.said
    for again in (FILE, FILE.replace(",", ";"), site.export("reviews")):
        assert site.reviews(again, "--repeats", "skip") == {"unchanged": 2}
    assert site.stored("title", "text")[1] == ("Ask [email]", "Or [email]. Lunch@12.30")


def test_an_update_is_masked_too(site):
    for text in ("Hm", "See al@example.com"):
        site.reviews(f"entity,review_id,rating,text\nElm,1,5,{text}\n")
    assert site.stored("text") == ["See [email]"]
    assert "masked in titles and texts: 1." in site.said


def test_a_deleted_review_is_known_by_its_masked_words(site):
    site.reviews(FILE)
    delete_reviews(Review.objects.all())
    assert site.reviews(FILE.replace(",", ";")) == {"unchanged": 2}


def test_a_visitors_own_words_do_not_differ_from_their_export(site, colleges, visitor):
    save_review(user=visitor, entity=make_entity(colleges), rating=5, text="Ask al@example.com")
    site.reviews(site.export("reviews", category="colleges"), category="colleges")
    assert "Not updated" not in site.said
    assert site.stored("text") == ["Ask al@example.com"]
