"""The interfaces ask `queries/publishing/` which edition or methodology, and never the models."""

import ast
import re
from pathlib import Path

import pytest

import rankings

INTERFACES = ["admin", "analyses", "api", "forms", "management", "views", "wording"]
INTERFACES += ["templatetags", "templating"]
QUERY = re.compile(
    r"\b(Edition|Methodology)\.objects\b"
    r"|_or_404\((Edition|Methodology)\b"
    r"|\.(editions|methodologies)\.\w+\("
    r"|(editions|methodologies)__"
    r"|(Prefetch|prefetch_related)\('(editions|methodologies)'"
)


def queries_in(source):
    """The lines that query editions or methodologies, but for an admin's own list."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and node.name == "get_queryset":
            node.body = [ast.Pass()]
    return [line.strip() for line in ast.unparse(tree).splitlines() if QUERY.search(line)]


@pytest.mark.parametrize("interface", INTERFACES)
def test_an_interface_does_not_query_editions_or_methodologies(interface):
    files = list((Path(rankings.__file__).parent / interface).rglob("*.py"))
    assert files
    assert [(file.name, line) for file in files for line in queries_in(file.read_text())] == []


@pytest.mark.parametrize(
    "line",
    [
        "Edition.objects.live()",
        "category.methodologies.effective()",
        "get_object_or_404(Methodology, pk=1)",
        "Category.objects.filter(editions__year=2020)",
        "Category.objects.prefetch_related('editions')",
    ],
)
def test_each_way_to_query_them_is_noticed(line):
    assert queries_in(line) == [line]
