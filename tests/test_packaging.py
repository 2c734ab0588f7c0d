"""A wheel, built from a source distribution, is whole and works outside the checkout."""

import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from importlib import metadata

import pytest

from helpers import ROOT
from refasp.cli.launch import launch

pytestmark = pytest.mark.slow

SHIPPED = {
    "refasp": "refasp",
    "encodings": "refasp/encodings",
    "domains": "refasp/domains",
    "logics": "refasp/logics",
}


def build(kind, source, out):
    script = f"from setuptools import build_meta; build_meta.build_{kind}({str(out)!r})"
    subprocess.run([sys.executable, "-c", script], cwd=source, check=True, capture_output=True)
    (made,) = out.glob("*.*")
    return made


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    source, sdist, wheel, site = map(tmp_path_factory.mktemp, ["source", "sdist", "wheel", "site"])
    for folder in SHIPPED:
        shutil.copytree(
            ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in ("setup.cfg", "pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    with tarfile.open(build("sdist", source, sdist)) as archive:
        archive.extractall(sdist / "tree", filter="data")
    with zipfile.ZipFile(build("wheel", next((sdist / "tree").iterdir()), wheel)) as archive:
        archive.extractall(site)
    return site


def test_the_wheel_has_every_file_of_the_tree(installed):
    for folder, destination in SHIPPED.items():
        for path in (ROOT / folder).rglob("*.*"):
            if "__pycache__" not in path.parts:
                assert (installed / destination / path.relative_to(ROOT / folder)).is_file()


def test_the_wheel_works_elsewhere(installed, tmp_path):
    (tmp_path / "grammar.lp").write_text(":- #true.", "utf-8")  # must not be taken for ours
    tour = [sys.executable, ROOT / "tests" / "platforms" / "tour.py"]
    variables = os.environ | {"PYTHONPATH": str(installed)}
    output = subprocess.check_output(tour, cwd=tmp_path, env=variables, text=True)
    assert (installed / "refasp").samefile(output.strip())


def test_the_wheel_has_a_command(installed):
    (script,) = metadata.PathDistribution(next(installed.glob("*.dist-info"))).entry_points
    assert (script.name, script.load()) == ("refasp", launch)
