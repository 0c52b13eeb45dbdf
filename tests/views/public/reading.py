"""Reading a page as its visitor does."""

import re
from html import unescape

from django.utils.html import strip_tags


def words(html):
    return " ".join(unescape(strip_tags(html.replace("<", " <"))).split())


def read(client, address, *, status=200, **parameters):
    """The words of a page's main part."""
    response = client.get(address, parameters or None)
    assert response.status_code == status
    return words(re.search(r"<main.*</main>", response.text, re.DOTALL)[0])


def rows(client, address, **parameters):
    """The words of each row of a page's first table."""
    body = re.search(r"<tbody>.*?</tbody>", client.get(address, parameters or None).text, re.DOTALL)
    return [words(row) for row in re.findall(r"<tr>.*?</tr>", body[0], re.DOTALL)] if body else []


def titles(client, address, **parameters):
    """The titles of the reviews that a page lists."""
    listed = client.get(address, parameters).text.partition('class="reviews"')[2]
    return re.findall(r'<h3 dir="auto">(.*?)</h3>', listed)
