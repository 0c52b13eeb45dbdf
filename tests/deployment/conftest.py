import shutil
import subprocess
import sys

import pytest

from tests.processes.site import ROOT


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """The bin folder of a new environment, with a wheel of what the Dockerfile copies."""
    folder = tmp_path_factory.mktemp("installed")
    source, programs = folder / "source", folder / "environment/bin"
    source.mkdir()
    allowed = (ROOT / ".dockerignore").read_text().splitlines()
    for line in (ROOT / "Dockerfile").read_text().splitlines():
        for name in line.split()[1:-1] if line.startswith("COPY ") else []:
            assert f"!{name}" in allowed
            (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    subprocess.run([sys.executable, "-m", "venv", programs.parent], check=True)
    subprocess.run([programs / "pip", "wheel", "-q", "--no-deps", "-w", folder, source], check=True)
    shutil.rmtree(source)
    wheel = next(folder.glob("*.whl"))
    subprocess.run([programs / "pip", "install", "-q", wheel], check=True)
    return programs
