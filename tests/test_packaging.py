"""A wheel, built from a source distribution, is whole and works outside the checkout."""

import os
import shutil
import subprocess
import sys
import tarfile
import zipfile

import pytest

from helpers import ROOT
from refasp import load_domain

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


@pytest.mark.parametrize("engine", ["forest", "models"])
def test_the_wheel_works_elsewhere(installed, tmp_path, engine):
    (tmp_path / "grammar.lp").write_text(":- #true.")  # must not be taken for ours
    command = [sys.executable, "-m", "refasp", "enumerate", "cubes", "-M", "4", "--engine", engine]
    output = subprocess.check_output(
        command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": installed}
    )
    assert len(output.splitlines()) == 3


def test_the_wheel_reads_every_format_and_logic(installed, tmp_path):
    (tmp_path / "park.val").write_text("dog => {d1, d2}\ngirl => {g1}")
    (tmp_path / "scene.json").write_text('{"objects": [{"color": "red"}, {"color": "gray"}]}')
    program = """if True:
        import refasp, sys
        for source in sys.argv[1:]:
            print(len(refasp.load_domain(source, require_target=False).objects))
        print(refasp.count_forms("cubes", 5, logic="alc").total)
    """
    sources = ["cubes", "flags", "pets", "people", "relatives", "park.val", "scene.json"]
    output = subprocess.check_output(
        [sys.executable, "-c", program, *sources],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": installed},
    )
    sizes = [len(load_domain(name).objects) for name in sources[:5]]
    assert list(map(int, output.split())) == [*sizes, 3, 2, 15]
