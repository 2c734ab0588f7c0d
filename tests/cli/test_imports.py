"""A heavy library loads only for a command that needs it."""

import subprocess
import sys

import pytest

from helpers import ROOT
from refasp.cli.commands import COMMANDS

HEAVY = {"clingo", "distributed", "jinja2", "joblib", "matplotlib", "networkx", "nltk", "numpy"}
HEAVY |= {"prompt_toolkit", "rich", "scipy", "sklearn", "sympy", "z3"}
HEAVY |= {"pyhornedowl", "pyoxigraph", "python_calamine"}


def loaded(statement):
    script = f"import sys; {statement}; print(*sys.modules, file=sys.stderr)"
    done = subprocess.run(
        [sys.executable, "-Xutf8", "-c", script], cwd=ROOT, capture_output=True, check=True
    )
    return HEAVY.intersection(done.stderr.decode().split())


def loaded_by(*commands):
    calls = "; ".join(f"assert main({command.split()}) < 2" for command in commands)
    return loaded(f"from refasp.cli.app import main; {calls}")


@pytest.mark.slow
def test_the_library():
    assert loaded("import refasp") == set()
    assert loaded("from refasp import *") <= {"clingo", "numpy"}


def test_help():
    assert loaded_by(*(f"{command} --help" for command in COMMANDS)) <= {"clingo", "numpy"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "allowed"),
    [
        ("eval flags the(object)", set()),
        ("convert pets --to json", set()),
        ("eval cubes the(red)", {"clingo"}),
        ("say cubes the(red)", {"clingo"}),
        ("count flags -M 9", {"numpy"}),
        ("enumerate cubes -M 5", {"clingo", "numpy"}),
        ("verify cubes -M 5", {"clingo", "numpy"}),
        ("shortest cubes", {"clingo", "numpy"}),
    ],
)
def test_commands(command, allowed):
    assert loaded_by(command) <= allowed
