"""The examples in the manual and on the docs page, run as they are written."""

import html
import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from rankings.models import Entity, Review
from rankings.services.catalogue.categories import create_category
from rankings.services.publishing.live import refresh_live
from rankings.services.publishing.methodologies import set_methodology
from tests.api.calls import API, token_for
from tests.factories import PASSWORD, make_entity

MANUAL = Path(__file__).parents[2] / "docs" / "api.md"

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, ("bash", "curl", "jq"))), reason="The examples need curl and jq."
)


@pytest.fixture
def scores(live_server):
    """With C = 10 and m = 3.5: four five-star reviews, then a fifth."""
    category = create_category("neighborhoods")
    set_methodology(category=category, reason="A fixed m.", prior_mean=3.5)
    make_entity(category, "Larkspur Hollow", ratings=[5, 5, 5, 5], external_id="n-7")
    refresh_live(category)
    return pytest.approx(55 / 14), pytest.approx(60 / 15)


def run(blocks):
    """Each JSON value that the blocks print."""
    shell = ["bash", "-euo", "pipefail", "-c", "\n".join(blocks)]
    printed = subprocess.run(shell, capture_output=True, check=True).stdout
    values = subprocess.run(["jq", "--slurp", "."], input=printed, capture_output=True, check=True)
    return json.loads(values.stdout)


def test_the_manual_goes_from_making_a_token_to_a_score_that_moves(live_server, visitor, scores):
    before, after = scores
    yours, *blocks = re.findall(r"```sh\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    assert re.findall(r"(\w+)=", yours) == ["SITE", "EMAIL", "PASSWORD"]
    shown = re.search(r"```json\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]
    shown = shown.replace("http://127.0.0.1:8000", live_server.url)
    shown = re.sub(r"(?<=[ /])7(?=[,/])", str(Entity.objects.get().pk), shown)
    assert run(
        [f"SITE={live_server.url} EMAIL={visitor.email} PASSWORD='{PASSWORD}'", *blocks]
    ) == [
        "Visitor",
        {"rank": 1, "score": before, "name": "Larkspur Hollow"},
        {"score": before, "reviews": 4},
        json.loads(shown, parse_float=lambda number: pytest.approx(float(number))),
        "visible",
        {"score": after, "reviews": 5},
    ]


def test_the_docs_page_does_the_same_and_takes_the_review_back(
    live_server, client, visitor, scores
):
    page = client.get(
        f"{API}/docs/", headers={"Host": live_server.url.removeprefix("http://")}
    ).text
    page = page.replace("rs_paste_yours_here", token_for(visitor))
    blocks = map(html.unescape, re.findall(r"<pre><code>(.*?)</code>", page, re.DOTALL))
    categories, ranking, me, before, review, after = run(blocks)
    assert categories["results"][0]["slug"] == "neighborhoods"
    assert ranking["results"][0]["entity"]["id"] == review["entity"]
    assert me["display_name"] == "Visitor"
    assert (before["score"], after["score"]) == scores
    assert not Review.objects.filter(user=visitor).exists()
