"""The compose file's commands and the Caddyfile, run as plain processes from an installed wheel."""

import json
import re
import shlex
import subprocess
from contextlib import closing
from io import BytesIO

import pytest
from PIL import Image

from rankings.models import Import, Job
from tests.factories import make_user
from tests.faults.scenes import make_elm, wait_for_live_ranking
from tests.processes.running import free_port, wait_for
from tests.processes.servers import MailServer, find_program
from tests.processes.site import ROOT, SECRET_KEY, SERVICES, public_settings
from tests.processes.visitor import Visitor

pytestmark = pytest.mark.slow


@pytest.fixture
def mail_server():
    with closing(MailServer()) as server:
        yield server


@pytest.mark.xdist_group("installed")
def test_the_site_works_behind_its_proxy_on_machines_that_share_no_disk(
    installed, new_site, postgresql, redis, mail_server
):
    site = new_site(
        programs=installed,
        DATABASE_URL=postgresql.create_database("deployed"),
        REDIS_URL=redis.url,
        EMAIL_URL=mail_server.url,
        **public_settings(),
    )
    site.command(*shlex.split(SERVICES["migrate"]["command"])[1:])
    assert "no issues" in site.command("check", "--deploy", "--fail-level=WARNING")
    web, other_web = site.service("web"), site.service("web")
    for name in ["worker", "long-worker", "scheduler"]:
        site.service(name)
    proxy = site.proxy(web)

    with site.attached():
        elm, owner = make_elm(), make_user(is_staff=True, is_superuser=True)
        staff = Visitor(proxy.url, owner, certificate=proxy.certificate)
        page = staff.get("/accounts/email/")
        assert page.headers["Strict-Transport-Security"] == "max-age=31536000"
        assert "Secure" in page.headers["Set-Cookie"]

        assert staff.review(elm, 4, text="Words for no log.").status_code == 302
        staff.import_reviews("colleges", "entity,rating\nOak,1\n")
        wait_for(Import.objects.filter(state="loaded").exists, "a worker to load the upload")
        wait_for_live_ranking(elm.category)
        assert elm.category.editions.live().get().reviews == 7

        staff.send(staff.form("/accounts/password/reset/", "email"), email=owner.email)
        [mail] = wait_for(lambda: mail_server.mails, "a worker to send the mail")
        key = re.search(rf"{proxy.url}/accounts/password/reset/key/(\S+)/", mail)[1]

        direct, host = Visitor(other_web.url), {"Host": proxy.url.removeprefix("https://")}
        assert direct.get("/healthz").json() == {"database": "ok", "jobs": "ok"}
        assert direct.get("/", allow_redirects=False).status_code == 400
        assert direct.get("/", headers=host, allow_redirects=False).next.url == f"{proxy.url}/"

        logo = BytesIO()
        Image.new("RGB", (40, 20), "teal").save(logo, "PNG")
        profile = staff.form("/admin/rankings/siteprofile/", "new_logo")
        staff.send(profile, files={"new_logo": ("logo.png", logo.getvalue())})
        served = direct.get("/logo.png", headers=host | {"X-Forwarded-Proto": "https"})
        assert Image.open(BytesIO(served.content)).getpixel((0, 0))[:3] == (0, 128, 128)

        redis.process.stop()  # Staff hear of a problem even when no job can run.
        Job.objects.create(kind="yearly", attempts=3)
        wait_for(lambda: "keeps failing" in mail_server.mails[-1], "the alert")

    assert "Listening at" in web.stdout
    for secret in [key, SECRET_KEY, "Words for no log."]:
        assert secret not in site.output
    written = {path.parent.name for path in site.folder.glob("machine-*/**/*") if path.is_file()}
    assert written <= {"compiled-templates"}
    assert site.command("verify").startswith("No differences.")


@pytest.mark.parametrize(
    ("service", "variables", "line"),
    [
        ("web", {"REDIS_URL": ""}, "REDIS_URL: "),
        ("web", {"REVIEWSITE_SECRET_KEY": ""}, "REVIEWSITE_SECRET_KEY: "),
        ("web", {}, "Run `reviewsite migrate` first."),
        ("worker", {"REVIEWSITE_TIME_ZONE": "Nowhere"}, "REVIEWSITE_TIME_ZONE: "),
        ("scheduler", {"REDIS_URL": "127.0.0.1"}, "REDIS_URL: "),
    ],
)
def test_a_missing_or_wrong_setting_stops_each_service(
    new_site, postgresql, redis, mail_server, service, variables, line
):
    given = {"DATABASE_URL": postgresql.url(), "REDIS_URL": redis.url, "EMAIL_URL": mail_server.url}
    site = new_site(**given | public_settings() | variables)
    result = site.run(*site.command_of(service, free_port()))
    assert result.returncode == 1
    assert line in result.stderr.splitlines()[-1]
    assert "Traceback" not in result.stderr


def test_pg_dump_and_pg_restore_keep_a_site(production, postgresql, new_site):
    make_elm()
    dump, copy = production.folder / "site.dump", postgresql.create_database("restored")
    save = ["--format", "custom", "--file", dump, production.database_url]
    subprocess.run([find_program("pg_dump"), *save], check=True)
    load = ["--single-transaction", "--no-owner", "--dbname", copy, dump]
    subprocess.run([find_program("pg_restore"), *load], check=True)

    export = ["export_rankings", "--category=colleges"]
    assert new_site(DATABASE_URL=copy).command(*export) == production.command(*export)


def test_the_image_runs_the_web_service_as_an_ordinary_user_and_only_the_proxy_is_exposed():
    dockerfile = (ROOT / "Dockerfile").read_text()
    assert re.findall(r"^USER (.+)", dockerfile, re.MULTILINE) == ["10001"]
    command = json.loads(re.search(r"^CMD (.+)", dockerfile, re.MULTILINE)[1])
    assert command == shlex.split(SERVICES["web"]["command"])
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["proxy"]
