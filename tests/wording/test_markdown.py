import pytest

from rankings.wording.markdown import description_html


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("**Small**\nclasses", "<p><strong>Small</strong><br />\nclasses</p>"),
        ("# Best", '<p class="heading">Best</p>'),
        ("[x]\n\n[x]: //a.org", "<p>[x]</p>\n<p>[x]: //a.org</p>"),
        ("<b>x</b>", "<p>&lt;b&gt;x&lt;/b&gt;</p>"),
        ("[x](javascript:alert(1))", "<p>[x](javascript:alert(1))</p>"),
        ("![x](//a.org/b)", '<p>!<a href="//a.org/b" rel="nofollow ugc noopener">x</a></p>'),
    ],
)
def test_a_description_has_no_html_image_heading_or_followed_link(text, html):
    assert description_html(text).strip() == html
