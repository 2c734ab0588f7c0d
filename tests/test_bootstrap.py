"""The first run from a clone."""

import shutil
import subprocess
import sys
import zipfile

import pytest

from helpers import ROOT

sys.path.append(str(ROOT / "bin"))
import bootstrap


def metadata(name, version):
    return f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"


def pretend_installed(folder, name, version):
    record = folder / f"{name}-{version}.dist-info"
    record.mkdir(parents=True)
    (record / "METADATA").write_text(metadata(name, version), "utf-8")


@pytest.mark.parametrize(
    ("requirement", "name", "version", "expected"),
    [
        ("toy>=3.9.1", "toy", "3.9.1", True),
        ("toy>=3.9.1", "toy", "3.10", True),
        ("toy>=3.9.1", "toy", "3.9", False),
        ("toy>=3.9.1", "toy_data", "4.0", False),
        ("toy>=5.8,<6", "toy", "5.8.0.post1", True),
        ("toy>=5.8,<6", "toy", "6.0.0rc1", False),
        ("toy-box>=1.4", "Toy_Box", "1.4.0", True),
    ],
)
def test_a_package_is_used_only_at_a_version_that_is_allowed(
    tmp_path, monkeypatch, requirement, name, version, expected
):
    pretend_installed(tmp_path, name, version)
    monkeypatch.syspath_prepend(tmp_path)
    assert bootstrap.is_met(requirement) is expected


def test_the_package_that_an_import_would_find_decides(tmp_path, monkeypatch):
    for version, expected in [("3.9.1", True), ("3.8", False)]:
        pretend_installed(tmp_path / version, "toy", version)
        monkeypatch.syspath_prepend(tmp_path / version)
        assert bootstrap.is_met("toy>=3.9.1") is expected


@pytest.fixture
def start(tmp_path, write, monkeypatch):
    """Start the script of a clone that needs the package `toy`, which pip finds in a folder."""
    with zipfile.ZipFile(tmp_path / "toy-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("toy.py", "STATUS = 3")

        wheel.writestr("toy-1.dist-info/RECORD", "")
        wheel.writestr("toy-1.dist-info/METADATA", metadata("toy", 1))
        wheel.writestr("toy-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", f"{tmp_path.as_uri()} absent")  # pip warns of this
    source = "import bootstrap, sys; bootstrap.ensure(); import toy; print(sys.argv[1:])"
    script = write("a clone/bin/run", f"{source}; sys.exit(toy.STATUS)")
    write("a clone/refasp/__init__.py", "")
    shutil.copy(ROOT / "bin" / "bootstrap.py", tmp_path / "a clone" / "bin")

    def call(requirement, *arguments):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        if not (tmp_path / "a clone" / "setup.cfg").exists():
            write("a clone/setup.cfg", f"[options]\r\ninstall_requires =\r\n  {requirement}\r\n")
        return subprocess.Popen([sys.executable, script, *arguments], text=True, **pipes)

    return call


@pytest.mark.slow
def test_commands_that_start_together_set_up_once_and_say_so_in_one_line(start):
    arguments = ["the(red & cube)", '"quoted"', ""]
    processes = [start("toy>=1", *arguments) for _ in range(2)]
    outputs, messages = zip(*(process.communicate() for process in processes), strict=True)
    assert outputs == (f"{arguments}\n",) * 2
    assert [process.returncode for process in processes] == [3, 3]
    (line,) = "".join(messages).splitlines()
    assert line.startswith("refasp: installing dependencies")


@pytest.mark.slow
def test_a_set_up_that_fails_shows_why(start):
    process = start("toy>=2")
    output, messages = process.communicate()
    assert (process.returncode, output) == (2, "")
    assert "toy>=2" in messages
    assert messages.splitlines()[-1].startswith("error: cannot set up")
