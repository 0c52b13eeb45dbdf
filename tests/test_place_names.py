import pytest

from rankings.place_names import place_key

PLACES = [
    ["St. Louis", "Saint Louis", "ST LOUIS", "St.Louis", " saint-louis "],
    ["Ft. Myers", "Fort Myers"],
    ["Mt Vernon", "Mount Vernon"],
    ["Sault Ste. Marie", "Sault Sainte Marie"],
    ["N. Las Vegas", "North Las Vegas"],
    ["Las Vegas"],
    ["St. Mary's City", "Saint Mary’s City", "St Marys City"],
    ["Łódź", "Lodz"],
    ["Mayagüez", "Mayaguez", "Mayagu\u0308ez"],
    ["La Salle", "LaSalle"],
    ["Brighton & Hove", "Brighton and Hove"],
    ["N.Y.", "ny"],
    ["Αθήνα", "ΑΘΗΝΑ"],
    *(["MT"], ["Mount"], ["Sparks"], ["South Parks"], ["山西"], ["陕西"], ["?"], ["-"], [""]),
]


@pytest.mark.parametrize("spellings", PLACES)
def test_one_place_has_one_key_and_no_other_has_it(spellings):
    same = [
        each for place in PLACES for each in place if place_key(each) == place_key(spellings[0])
    ]
    assert same == spellings
