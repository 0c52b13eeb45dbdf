"""Reading a staff page as a person would."""

import csv
import html
import io
import re

from django.utils.html import strip_tags


def text_of(response):
    return " ".join(html.unescape(strip_tags(response.text.replace("><", "> <"))).split())


def finding_of(response):
    return html.unescape(re.search('<p class="headline">(.*?)</p>', response.text)[1])


def rows_of(response):
    return list(csv.DictReader(io.StringIO(response.getvalue().decode("utf-8-sig"))))
