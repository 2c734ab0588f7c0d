"""beam.lp proposes just what Figure 2 builds, and would not if it lacked any one rule."""

import re

import density_reference as reference
import pytest

import naive
from helpers import CUBES, ROOT, STACK
from refasp import load_domain
from refasp.readings.asp import solver
from refasp.readings.asp.proposals import CARD, ClingoProposer, Kept

_STATEMENT = re.compile(r"^[^%\s].*?\.(?: \[true\])?(?=\s*$)", re.MULTILINE | re.DOTALL)
_CODE = re.sub(r"%.*", "", (ROOT / "encodings" / "beam.lp").read_text())
# These only declare. Python sets the constant itself.
RULES = [each for each in _STATEMENT.findall(_CODE) if not each.startswith(("#defined", "#const"))]
LEVELS = 7


def described(form, scene):
    is_loose = form[0] in ("a", "union") and not naive.felicitous(form, scene)
    is_counted = any(child[0] == "card" for child in naive.children(form))
    return Kept(naive.size(form), form[0], len(naive.value(form, scene)), is_loose, is_counted)


def proposed(proposals, kept, scene):
    """The proposals as the reference writes forms. Kept forms are numbered from 1."""
    forms = {(op, *label) for op, label in proposals.leaves}
    forms |= {(op, *label, kept[child - 1]) for op, label, child in proposals.applied}
    for op, (lefts, rights) in proposals.joined.items():
        for left, right in zip(lefts, rights, strict=True):
            one = kept[left - 1]
            other = ("card", len(naive.value(one, scene))) if right == CARD else kept[right - 1]
            forms.add((op, one, other) if op == "minus" else naive.joined(op, [one, other]))
    return forms


def some_of_each_head(forms):
    heads = {}
    for form in sorted(forms, key=repr):
        heads.setdefault(form[0], []).append(form)
    return list(dict.fromkeys(form for each in heads.values() for form in (each[0], each[-1])))


def agrees(document):
    scene, kept, newest = naive.Scene(document), [], []
    proposer = ClingoProposer(load_domain(document), frozenset(), 200)
    for level in range(1, LEVELS + 1):
        expected = reference.candidates(kept, level, scene)
        proposals = proposer.propose(level, [described(form, scene) for form in newest])
        if proposed(proposals, kept, scene) != expected:
            return False
        newest = some_of_each_head(expected)
        kept += newest
    return True


def test_the_encoding_as_it_is_agrees_with_the_reference():
    assert len(RULES) > 15
    assert agrees(CUBES)
    assert agrees(STACK)


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: " ".join(rule.split())[:70])
def test_the_encoding_without_one_rule_is_caught(rule, monkeypatch):
    whole = solver.encoding_text
    source = (ROOT / "encodings" / "beam.lp").read_text()
    assert source.count(f"\n{rule}") == 1
    mutated = "\n".join(
        whole(line.split('"')[1]) if line.startswith("#include") else line
        for line in source.replace(f"\n{rule}", "\n").splitlines()
    )
    monkeypatch.setattr(solver, "encoding_text", lambda _: mutated)
    try:
        is_caught = not agrees(CUBES)
    except (IndexError, RuntimeError, ValueError):  # what is shown is not even a proposal
        is_caught = True
    assert is_caught
