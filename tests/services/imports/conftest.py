import re

import pytest
from django.core.management import CommandError

from rankings.models import Category, Entity, Fact, Import, Review
from rankings.services.publishing.verification import find_differences


class Site:
    """The import and export commands, on the category "schools"."""

    def __init__(self, command, folder):
        self.command, self.file, self.said = command, folder / "file.csv", ""

    def entities(self, content, *options, category="schools"):
        return self._run("import_entities", content, "--category", category, *options)

    def reviews(self, content, *options, category="schools", create=True):
        creating = ["--create-entities"] * create
        return self._run("import_reviews", content, "--category", category, *creating, *options)

    def facts(self, content, *options, category="schools"):
        return self._run("import_facts", content, "--category", category, *options)

    def export(self, what, *options, category="schools"):
        return self.command(f"export_{what}", "--category", category, *options)[0]

    def refuses(self, load, *arguments, **options):
        """The message of an import that must fail, and change nothing."""
        before = self._everything()
        with pytest.raises(CommandError) as caught:
            load(*arguments, **options)
        assert self._everything() == before
        return str(caught.value)

    def stored(self, *fields):
        fields = fields or ("entity__name", "rating")
        return sorted(Review.objects.values_list(*fields, flat=len(fields) == 1))

    def _run(self, name, content, *options):
        """The counts that are not zero."""
        self.file.write_bytes(content.encode() if isinstance(content, str) else content)
        out, err = self.command(name, self.file, *options)
        self.said = out + err
        read, *outcomes = re.findall(
            r"(\d+) (?:rows? )?(\w+)", out.splitlines()[-1].replace(",", "")
        )
        assert int(read[0]) == sum(int(count) for count, _ in outcomes)
        assert not [d for category in Category.objects.all() for d in find_differences(category)]
        return {outcome: int(count) for count, outcome in outcomes if count != "0"}

    def _everything(self):
        return [
            list(m.objects.order_by("pk").values())
            for m in (Category, Entity, Fact, Review, Import)
        ]


@pytest.fixture
def site(command, tmp_path):
    return Site(command, tmp_path)
