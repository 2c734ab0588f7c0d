"""A heavy library loads only for a command that needs it."""

import subprocess
import sys

import pytest

from helpers import ROOT
from refasp.cli.app import COMMANDS

HEAVY = {"clingo", "distributed", "jinja2", "joblib", "matplotlib", "networkx", "nltk", "numpy"}
HEAVY |= {"prompt_toolkit", "rich", "scipy", "sklearn", "sympy"}


def loaded(statement):
    script = f"import sys; {statement}; print(*sys.modules, file=sys.stderr)"
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, check=True)
    return HEAVY.intersection(done.stderr.decode().split())


def loaded_by(*commands):
    calls = "; ".join(f"assert main({command.split()}) < 2" for command in commands)
    return loaded(f"from refasp.cli.app import main; {calls}")


def test_the_library():
    assert loaded("from refasp import *") == set()


def test_help():
    commands = set(COMMANDS) - {"equiv", "entails", "simplify"}  # these always use sympy
    assert loaded_by(*(f"{command} --help" for command in commands)) <= {"clingo", "numpy"}


@pytest.mark.parametrize(
    ("command", "allowed"),
    [
        ("eval cubes the(red)", set()),
        ("convert cubes --to csv", set()),
        ("say cubes the(red)", set()),
        ("count cubes -M 9", {"numpy"}),
        ("enumerate cubes -M 5", {"clingo", "numpy"}),
        ("verify cubes -M 5", {"clingo", "numpy"}),
        ("shortest cubes", {"clingo"}),
    ],
)
def test_commands(command, allowed):
    assert loaded_by(command) <= allowed
