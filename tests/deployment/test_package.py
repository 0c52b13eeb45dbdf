import os
import re
import signal
import subprocess

import pytest

from tests.processes.servers import cannot_run
from tests.processes.site import ROOT
from tests.processes.visitor import Visitor

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("installed")]

PAGES = ["/", "/rankings/colleges/", "/api/v1/docs/", "/admin/", "/staff/", "/accounts/email/"]


def check_the_demo(site, **variables):
    server = site.serve("--demo", **variables)
    email, password = re.search(r"Staff: +(\S+) +password: (\S+)", server.stdout).groups()
    staff = Visitor(server.url)
    signed_in = staff.send(
        staff.form("/accounts/login/", "password"), login=email, password=password
    )
    assert signed_in.status_code == 302

    pages = [staff.get(path, allow_redirects=False) for path in PAGES]
    files = {path for page in pages for path in re.findall(r'"(/static/[^"]+)"', page.text)}

    assert [page.status_code for page in pages] == [200] * len(PAGES)
    assert "fictional" in pages[0].text
    assert any(path.split("?")[0].endswith("site.css") for path in files)
    assert {staff.get(path).status_code for path in files} == {200}
    assert server.stop(signal.SIGTERM) == 0
    assert "Traceback" not in server.output


def test_the_wheel_serves_with_its_templates_and_styles(installed, new_site):
    check_the_demo(new_site(programs=installed))


def test_so_does_an_installation_from_a_git_url(installed, new_site, tmp_path):
    if not (ROOT / ".git").exists():
        cannot_run("This test needs a git checkout.")
    target = tmp_path / "from-git"
    pip = [installed / "pip", "install", "-q", "--no-deps", "--target", target]
    subprocess.run([*pip, f"git+{ROOT.as_uri()}"], check=True)
    # Ahead of the wheel, whose dependencies it borrows.
    check_the_demo(new_site(programs=target / "bin"), PYTHONPATH=os.fspath(target))
