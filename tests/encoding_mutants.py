"""The rules of an encoding, and a way to run the product without one of them."""

import re

import pytest

from helpers import ROOT
from refasp.readings.asp import solver

_RULE = re.compile(r"^(?:[^#%\s]|#minimize).*?\.(?=\s*$)", re.MULTILINE | re.DOTALL)


def source(name):
    return re.sub(r" *%.*", "", (ROOT / "encodings" / name).read_text())


def mutants(*names):
    return [
        pytest.param(name, rule, id=f"{name}:{' '.join(rule.split())[:70]}")
        for name in names
        for rule in _RULE.findall(source(name))
    ]


def remove(monkeypatch, name, rule):
    whole, mutated = solver._source, source(name).replace(f"\n{rule}", "\n", 1)
    assert mutated != source(name)
    monkeypatch.setattr(solver, "_source", lambda each: mutated if each == name else whole(each))
