import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankings.colours import contrast, readable_shade


def test_contrast_is_wcags():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#ffffff", "#767676") == pytest.approx(4.54, abs=0.005)


@given(st.binary(min_size=3, max_size=3), st.sampled_from(["#ffffff", "#161c29"]))
def test_every_colour_has_a_readable_shade_and_a_readable_one_is_kept(channels, background):
    colour = f"#{channels.hex()}"
    shade = readable_shade(colour, on=background, at_least=7)
    assert contrast(shade, background) >= 7
    assert (shade == colour) == (contrast(colour, background) >= 7)
