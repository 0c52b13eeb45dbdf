import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft4Validator

from rankings.services.publishing.editions import publish_year
from rankings.services.publishing.live import refresh_live
from tests.api.calls import API, token_for
from tests.factories import make_entity, make_question
from tests.lists import make_list


def test_the_schema_is_valid_without_warnings_and_is_the_one_served(command, anyone):
    printed, warnings = command("spectacular", "--validate", "--fail-on-warn")
    assert warnings == ""
    assert anyone.get(f"{API}/schema/").json() == yaml.safe_load(printed)
    assert anyone.get(f"{API}/schema/?format=yaml").content.startswith(b"openapi: 3")


def test_every_body_has_an_example_that_fits_it(anyone):
    schema = anyone.get(f"{API}/schema/").json()
    for component in schema["components"]["schemas"].values():
        component["additionalProperties"] = False
        for name, field in component["properties"].items():
            if field.get("nullable"):  # OpenAPI's word, which JSON Schema does not know.
                component["properties"][name] = {"anyOf": [field, {"type": "null"}]}
    bodies = [
        part["content"]["application/json"]
        for methods in schema["paths"].values()
        for operation in methods.values()
        for part in [operation.get("requestBody", {}), *operation["responses"].values()]
        if "content" in part
    ]
    assert len(bodies) > 100
    for body in bodies:
        validator = Draft4Validator({**body["schema"], "components": schema["components"]})
        validator.validate(body["examples"]["Example"]["value"])


@pytest.mark.slow
@pytest.mark.django_db(transaction=True, reset_sequences=True)
@pytest.mark.parametrize("signed_in", [False, True])
def test_schemathesis_finds_nothing(
    live_server, colleges, admin_user, settings, tmp_path, signed_in
):
    """The data are those that the schema's examples name, so that requests get past a 404."""
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"REVIEW": (1_000_000, 60)}  # And past a 429.
    elm = make_entity(colleges, "Elm College", external_id="00123", ratings=[5, 4])
    assert (elm.pk, elm.reviews.earliest("pk").pk) == (1, 1)
    make_question(colleges, "Teaching")
    publish_year(category=colleges, year=2025)
    value = make_list(colleges, {"reviews": 100}, "value")
    publish_year(category=colleges, ranked_list=value, year=2025)
    refresh_live(colleges)
    config = Path(__file__).with_name("schemathesis.toml")
    command = [sys.executable, "-m", "schemathesis.cli", "--config-file", config, "run"]
    if signed_in:
        token = token_for(admin_user, for_staff=True)
        command += ["--header", f"Authorization: Bearer {token}"]
    else:  # Public reads ignore a token, so the other run covers their edge cases.
        command += ["--phases", "examples,fuzzing"]
    run = subprocess.run(
        [*command, f"{live_server.url}{API}/schema/"], cwd=tmp_path, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stdout + run.stderr
