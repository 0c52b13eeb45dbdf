from types import SimpleNamespace

import pytest
from django.template import engines
from jinja2 import DictLoader, Environment, UndefinedError
from markupsafe import Markup

from rankings.templating.engine import environment
from rankings.templating.vocabulary import FILTERS


@pytest.fixture
def render(settings, tmp_path):
    settings.COMPILED_TEMPLATES = tmp_path / "compiled"

    def run(source, file="page.html", **names):
        return environment(loader=DictLoader({file: source})).get_template(file).render(names)

    return run


def test_every_template_compiles():
    site = engines["jinja2"].env
    assert len([site.get_template(name) for name in site.list_templates()]) > 150


@pytest.mark.parametrize("source", ["{{ name }}", "{% trans %}{{ name }}{% endtrans %}"])
def test_text_is_escaped_everywhere_but_in_mail(render, source):
    shown = [render(source, file, name="<A&B>") for file in ("a.html", "a.svg", "a.txt")]
    assert shown == ["&lt;A&amp;B&gt;", "&lt;A&amp;B&gt;", "<A&B>"]


@pytest.mark.parametrize("asked", ["refusal", "refusal.field", "claim.status == 'x'", "row.key"])
def test_a_template_may_ask_for_what_is_optional(render, asked):
    assert render(f"{{{{ 'yes' if {asked} else 'no' }}}}", claim=None, row={}) == "no"


@pytest.mark.parametrize(
    "source",
    [
        "{{ heading }}",
        "{{ claim.status }}",
        "{% for row in rows %}{% endfor %}",
        "{% if entity.lokced %}{% endif %}",
        "{% if entity.lokced == 1 %}{% endif %}",
        "{% if entity.catgory.name %}{% endif %}",
    ],
)
def test_any_other_use_of_a_missing_name_is_an_error(render, source):
    with pytest.raises(UndefinedError):
        render(source, claim=None, entity=SimpleNamespace(locked=True))


def test_an_edited_template_is_compiled_anew(render, settings):
    assert render("Old") == "Old"
    assert len(list(settings.COMPILED_TEMPLATES.iterdir())) == 1
    assert render("New") == "New"


@pytest.mark.parametrize("upgraded", ["jinja", "runtime"])
def test_an_upgrade_compiles_an_unchanged_template_anew(render, monkeypatch, tmp_path, upgraded):
    monkeypatch.setattr("rankings.templating.engine._PACKAGE", tmp_path)
    (tmp_path / "runtime.py").write_text("old")
    source = "{{ 'word'|capfirst }}"  # Jinja works this out as it compiles.
    assert render(source) == "Word"
    monkeypatch.setitem(FILTERS, "capfirst", str.upper)
    assert render(source) == "Word"
    if upgraded == "jinja":
        monkeypatch.setattr("jinja2.__version__", "99.0")
    else:
        (tmp_path / "runtime.py").write_text("new")
    assert render(source) == "WORD"


def test_a_page_is_shown_though_its_compiled_form_cannot_be_saved(render, monkeypatch):
    def refuse(**options):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("tempfile.NamedTemporaryFile", refuse)
    assert render("Try again") == "Try again"


@pytest.mark.parametrize("file", ["page.html", "mail.txt"])
@pytest.mark.parametrize("value", ["plain", "<a href='x'>\"&", Markup("<b>"), 7, 2.5, True, None])
def test_the_short_cuts_give_what_jinja_itself_gives(render, file, value):
    source = """{% macro twice(x) %}<i>{{ x }}</i>{{ x|string + "<" }}{% endmacro %}
        {% for n in (1, 2) %}{{ twice(value) }} {{ _("<b>100%%</b>") }} {{ _("%(v)s<", v=value) }}
        {% trans n %}{{ n }} <b>{{ value }}</b>{% pluralize %}{{ n }} {{ value }}s{% endtrans %}
        {% set kept %}<p>{{ value }}{% endset %}{{ kept }}{{ kept ~ value }}{% endfor %}"""
    own = Environment(autoescape=file == "page.html", extensions=["jinja2.ext.i18n"])
    own.install_null_translations(newstyle=True)
    assert render(source, file, value=value) == own.from_string(source).render({"value": value})
