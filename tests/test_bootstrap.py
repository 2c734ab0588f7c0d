import configparser
import runpy

import pytest

from helpers import ROOT

are_met = runpy.run_path(str(ROOT / "bin" / "bootstrap.py"))["_are_met"]


@pytest.mark.parametrize(
    ("requirement", "record", "expected"),
    [
        ("nltk>=3.9.1", "nltk-3.9.1.dist-info", True),
        ("nltk>=3.9.1", "nltk-3.10.dist-info", True),
        ("nltk>=3.9.1", "nltk-3.9.dist-info", False),
        ("nltk>=3.9.1", "nltk_data-4.0.dist-info", False),
        ("clingo>=5.8,<6", "clingo-5.8.0.post1.dist-info", True),
        ("clingo>=5.8,<6", "clingo-6.0.0rc1.dist-info", False),
        ("scikit-learn>=1.4", "scikit_learn-1.4.0.dist-info", True),
        ("jinja2>=3.1", "Jinja2-3.1.2-py3.11.egg-info", True),
    ],
)
def test_a_package_is_used_only_at_a_version_that_is_allowed(
    tmp_path, requirement, record, expected
):
    (tmp_path / record).mkdir()
    assert are_met({requirement}, [str(tmp_path / "absent"), str(tmp_path)]) is expected


def test_the_package_that_an_import_would_find_decides(tmp_path):
    (tmp_path / "old" / "nltk-3.8.dist-info").mkdir(parents=True)
    (tmp_path / "new" / "nltk-3.9.1.dist-info").mkdir(parents=True)
    folders = [str(tmp_path / "old"), str(tmp_path / "new")]
    assert not are_met({"nltk>=3.9.1"}, folders)
    assert are_met({"nltk>=3.9.1"}, folders[::-1])


def test_requirements_are_read_as_setuptools_reads_them():
    setup = configparser.ConfigParser()
    setup.read(ROOT / "setup.cfg", encoding="utf-8")
    requirements = runpy.run_path(str(ROOT / "bin" / "bootstrap.py"))["_requirements"]
    usual = set(setup["options"]["install_requires"].split())
    assert requirements(None) == usual
    for extra, listed in setup["options.extras_require"].items():
        assert requirements(extra) == usual | set(listed.split())
