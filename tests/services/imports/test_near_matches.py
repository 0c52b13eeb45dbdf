from rankings.models import Entity, FactValue

NAMES = "name\nSt. Mary's Academy\nÉcole Bilingue\n"


def names():
    return sorted(Entity.objects.values_list("name", flat=True))


def test_every_kind_of_file_finds_a_name_without_its_accents_or_punctuation(site):
    site.entities(NAMES)
    site.reviews("school,rating\nSt Marys Academy,5\nEcole Bilingue,3\n")
    assert '"St Marys Academy" as "St. Mary\'s Academy"' in site.said
    assert site.stored() == [("St. Mary's Academy", 5), ("École Bilingue", 3)]
    site.facts("school,fact:fees\nEcole Bilingue,90\n")
    assert FactValue.objects.get().entity.name == "École Bilingue"
    assert site.entities("name,city\nEcole Bilingue,Ayr\n") == {"updated": 1}
    assert '"Ecole Bilingue" as "École Bilingue"' in site.said
    assert names() == ["St. Mary's Academy", "École Bilingue"]


def test_rows_of_one_file_stay_apart_and_then_a_third_spelling_is_asked_about(site):
    site.reviews("school,rating\nPeña,5\nPéna,4\nC,3\n")
    site.reviews("school,rating\nC++,5\nC#,4\n")
    assert names() == ["C", "C#", "C++", "Peña", "Péna"]
    for load in (site.reviews, site.entities):
        assert 'any of "Peña", "Péna"' in site.refuses(load, "school,rating\nPena,5\n")


def test_an_entity_that_has_its_own_row_is_not_taken_by_another(site):
    site.entities("name\nPeña\n")
    assert site.entities("name\nPena\nPeña\n") == {"added": 1, "unchanged": 1}


def test_another_place_is_another_entity(site):
    site.entities("name,city\nÉcole,Ayr\n")
    site.reviews("school,rating,city\nEcole,5,Bath\nEcole,1,Ayr\n", "--map", "city=city")
    assert site.stored("entity__name", "entity__city") == [("Ecole", "Bath"), ("École", "Ayr")]
    assert site.entities("name,city\nÉcole,Cork\n") == {"added": 1}


def test_a_near_miss_is_offered_and_creating_it_is_not(site):
    site.entities(NAMES)
    slip = "school,rating\nSt Marys Acadamy,5\n"
    for file in (slip, "school_id,school,rating\n7,St Marys Academy,5\n"):
        message = site.refuses(site.reviews, file, create=False)
        assert "St. Mary's Academy" in message
        assert "--create-entities" not in message
    site.reviews(slip, "--dry-run")
    assert '"St Marys Acadamy" is like "St. Mary\'s Academy"' in site.said


def test_no_row_advises_creating_entities_while_another_has_a_slip(site):
    site.entities(NAMES)
    file = "school,rating\nNew Place,3\nEcole Bilingue,4\n"
    assert "--create-entities" in site.refuses(site.reviews, file, create=False)
    message = site.refuses(site.reviews, file + "St Marys Acadamy,5\n", create=False)
    assert 'correct "St Marys Acadamy"' in message
    assert "--create-entities" not in message


def test_a_near_miss_is_accepted_with_the_option_that_its_error_names(site):
    site.entities(NAMES)
    slip, match = "school,rating\nEcole Bilinge,5\n", "Ecole Bilinge=École Bilingue"
    assert f"If so, use --match '{match}'." in site.refuses(site.reviews, slip, create=False)
    site.reviews(slip, "--dry-run")
    assert f"--match '{match}'" in site.said
    assert site.reviews(slip, "--match", match, create=False) == {"added": 1}
    assert site.reviews(slip) == {"unchanged": 1}
    assert site.stored() == [("École Bilingue", 5)]
    assert site.facts("school,fact:fees\nEcole Bilinge,9\n", "--match", match) == {"added": 1}
    assert site.entities("name,city\nEcole Bilinge,Ayr\n", "--match", match.lower()) == {
        "updated": 1
    }
    assert len(names()) == 2


def test_a_match_must_name_an_entity_and_either_name_may_hold_an_equals_sign(site):
    site.entities("name\nE=mc Club\n")
    slip = "school,rating\nE=mc Clab,5\n"
    assert "no entity has that name" in site.refuses(site.reviews, slip, "--match=E=mc Clab=E=mc")
    site.reviews(slip, "--match=E=mc Clab=E=mc Club")
    assert site.stored() == [("E=mc Club", 5)]
