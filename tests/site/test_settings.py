import json
import stat
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from reviewsite.settings import parsers

PUBLIC = {"REVIEWSITE_URL": "https://reviews.example.org", "REVIEWSITE_TRUSTED_PROXIES": "1"}
POSTGRESQL = "postgres://site:hunter2@127.0.0.1/site"
_SHOW = """
import json, sys
from django.conf import settings
from reviewsite.startup import load_settings
load_settings()
print(json.dumps([getattr(settings, name) for name in sys.argv[1:]], default=str))
"""


def load(site, *names, **variables):
    return site.run(sys.executable, "-c", _SHOW, *names, **variables)


def values(site, *names, **variables):
    return json.loads(load(site, *names, **variables).stdout)


def test_the_defaults_are_for_this_machine_alone(new_site):
    names = ["DEBUG", "IS_PUBLIC", "ALLOWED_HOSTS", "SECURE_PROXY_SSL_HEADER"]
    assert values(new_site(), *names) == [False, False, ["localhost", "127.0.0.1", "[::1]"], None]


def test_a_public_address_turns_on_each_protection(new_site):
    expected = {
        "IS_PUBLIC": True,
        "ALLOWED_HOSTS": ["reviews.example.org"],
        "CSRF_TRUSTED_ORIGINS": ["https://reviews.example.org"],
        "SESSION_COOKIE_SECURE": True,
        "CSRF_COOKIE_SECURE": True,
        "SECURE_SSL_REDIRECT": True,
        "SECURE_HSTS_SECONDS": 31_536_000,
    }
    assert values(new_site(), *expected, **PUBLIC) == list(expected.values())


def test_processes_that_start_together_share_one_private_key(new_site):
    site = new_site()
    with ThreadPoolExecutor() as pool:
        keys = set(pool.map(lambda _: values(site, "SECRET_KEY")[0], range(3)))
    assert keys == {(site.data / "secret-key").read_text()}
    assert stat.S_IMODE((site.data / "secret-key").stat().st_mode) == 0o600
    assert stat.S_IMODE(site.data.stat().st_mode) == 0o700


def test_the_demo_touches_nothing_of_the_real_site(new_site):
    site = new_site(DATABASE_URL=POSTGRESQL, REDIS_URL="redis://127.0.0.1", **PUBLIC)
    databases, *others = values(site, "DATABASES", "REDIS_URL", "SITE_URL", REVIEWSITE_DEMO="1")
    assert databases["default"]["NAME"] == str(site.data / "demo/reviewsite.sqlite3")
    assert others == ["", ""]


@pytest.mark.parametrize(
    ("name", "variables"),
    [
        ("REVIEWSITE_TIME_ZONE", {"REVIEWSITE_TIME_ZONE": "Mars/Olympus"}),
        ("REVIEWSITE_TIMEZONE", {"REVIEWSITE_TIMEZONE": "UTC"}),
        ("REVIEWSITE_DATA_DIR", {"REVIEWSITE_DATA_DIR": __file__}),
        ("DATABASE_URL", {"DATABASE_URL": "mysql://site:hunter2@127.0.0.1/site"}),
        ("REVIEWSITE_SECRET_KEY", {**PUBLIC, "DATABASE_URL": POSTGRESQL}),
        ("REVIEWSITE_TRUSTED_PROXIES", {**PUBLIC, "REVIEWSITE_TRUSTED_PROXIES": ""}),
        ("REVIEWSITE_DEBUG", {**PUBLIC, "REVIEWSITE_DEBUG": "true"}),
        ("REVIEWSITE_OIDC_URL", {"REVIEWSITE_OIDC_ONLY": "true"}),
        (
            "REVIEWSITE_OIDC_CLIENT_ID",
            {"REVIEWSITE_OIDC_URL": "http://localhost", "REVIEWSITE_OIDC_CLIENT_SECRET": "hunter2"},
        ),
    ],
)
def test_a_bad_setting_stops_the_start_with_one_line(new_site, name, variables):
    result = new_site().run("reviewsite", "verify", **variables)
    [line] = result.stderr.splitlines()
    assert (result.returncode, line.split(":")[0]) == (1, name)
    assert "hunter2" not in line


def test_an_env_file_from_notepad_is_read_and_the_environment_wins(new_site):
    site = new_site(REVIEWSITE_TRUSTED_PROXIES="2")
    text = (
        "\ufeffREVIEWSITE_TIME_ZONE='Asia/Tokyo' \r\n\r\n# Note\r\nREVIEWSITE_TRUSTED_PROXIES=1\r\n"
    )
    (site.folder / ".env").write_bytes(text.encode())
    assert values(site, "TIME_ZONE", "TRUSTED_PROXIES") == ["Asia/Tokyo", 2]


def test_a_line_of_the_env_file_is_never_skipped(new_site):
    site = new_site()
    (site.folder / ".env").write_text(f"\nDATABASE_URL = {POSTGRESQL}\n")
    assert load(site).stderr == ".env, line 2: write NAME=value, with no spaces.\n"


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("HTTPS://Reviews.Example.org:443/", "https://reviews.example.org"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
        ("http://[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_the_address_becomes_the_origin_that_browsers_send(typed, origin):
    assert parsers.site_url(typed) == origin


@pytest.mark.parametrize(
    ("parse", "text"),
    [
        (parsers.site_url, "reviews.example.org"),
        (parsers.site_url, "https://example.org/reviews"),
        (parsers.site_url, "https://*.example.org"),
        (parsers.mail_domains, "jo@uni.example"),
        (parsers.mail_domains, "https://uni.example"),
        (parsers.mail_domains, "uni..example"),
        (parsers.mail_domains, "*"),
        (parsers.mail_domains, ","),
        (parsers.issuer_url, "login.uni.example"),
        (parsers.issuer_url, "http://login.uni.example"),
        (parsers.issuer_url, "https://site:hunter2@login.uni.example"),
        (parsers.database_url, "postgres://site:hunter2@127.0.0.1"),
        (parsers.database_url, "postgres://site:hunter2/x@127.0.0.1/site"),
        (parsers.redis_url, "redis://:hunter2@127.0.0.1/first"),
        (parsers.redis_url, "redis://hunter2@127.0.0.1"),
        (parsers.redis_url, "redis://:hunter2@127.0.0.1?db=first"),
        (parsers.redis_url, "redis://:hunter2@127.0.0.1?ssl_cert_reqs=required"),
        (parsers.redis_url, "rediss://127.0.0.1?password=hunter2"),
        (parsers.redis_url, "rediss://:hunter2@127.0.0.1?ssl_cert_reqs="),
        (parsers.redis_url, "rediss://:hunter2@127.0.0.1?ssl_check_hostname=maybe"),
        (parsers.redis_url, "rediss://:hunter2@127.0.0.1?ssl_ca_certs=missing.pem"),
        (parsers.redis_url, f"rediss://:hunter2@127.0.0.1?ssl_keyfile={__file__}"),
        (parsers.email_url, "smtp://site:hunter2@127.0.0.1:mail"),
        (parsers.email_url, "smtp://site:hunter2@127.0.0.1:587?tls=True"),
        (parsers.email_url, "smtp+tls://site:12?hunter2@127.0.0.1"),
        (parsers.secret_key, "hunter2"),
        (parsers.mailbox, "reviews@example.org\nBcc: other@example.org"),
        (parsers.time_zone, "America"),
        (parsers.count, "-1"),
        (parsers.switch, "maybe"),
    ],
)
def test_a_bad_value_is_explained_without_its_password(parse, text):
    with pytest.raises(ValueError, match=r"expected|missing") as refusal:
        parse(text)
    assert "hunter2" not in str(refusal.value)


def test_mail_domains_are_read_as_people_write_them():
    typed = "@Uni.Example, *.bücher.example;.ac.uk uni.example.,"
    assert parsers.mail_domains(typed) == ["uni.example", "xn--bcher-kva.example", "ac.uk"]


@pytest.mark.parametrize("end", ["", "/", "/.well-known/openid-configuration"])
def test_a_provider_has_one_address_however_it_is_given(end):
    assert parsers.issuer_url(f"https://uni.example/v2.0{end}") == "https://uni.example/v2.0"


def test_redis_over_tls_checks_the_certificate():
    assert parsers.redis_url("rediss://127.0.0.1/1").endswith("/1?ssl_cert_reqs=required")


def test_a_mail_server_gets_its_usual_port_and_its_password_unescaped():
    server = parsers.email_url("smtp+tls://me%40example.org:a%2Fb@127.0.0.1")
    names = ["EMAIL_PORT", "EMAIL_USE_TLS", "EMAIL_HOST_USER", "EMAIL_HOST_PASSWORD"]
    assert [server[name] for name in names] == [587, True, "me@example.org", "a/b"]


@pytest.mark.parametrize(
    ("version", "database_url", "is_refused"),
    [((3, 34, 1), "", True), ((3, 35, 0), "", False), ((3, 34, 1), POSTGRESQL, False)],
)
def test_a_sqlite_without_returning_is_refused_in_one_line(
    new_site, version, database_url, is_refused
):
    older = f"import sqlite3; sqlite3.sqlite_version_info = {version}"
    result = new_site(DATABASE_URL=database_url).run(sys.executable, "-c", older + _SHOW)
    lines = [line.partition(",")[0] for line in result.stderr.splitlines()]
    assert lines == (["SQLite 3.35 or later is needed"] if is_refused else [])
