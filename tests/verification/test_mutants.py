"""Verification can fail: an encoding that lacks any one rule is caught on some domain."""

import re

import pytest

from helpers import CUBES, ROOT, STACK
from refasp import load_domain
from refasp.enumeration import solver
from refasp.verification.proofs import verify

TWINS = {
    "objects": {"o1": {}, "o2": {"color": "red"}, "o3": {"color": "red"}, "o4": {"color": "blue"}},
    "relations": {"on": [["o1", "o2"], ["o4", "o1"]], "near": []},
    "values": {"color": "purple"},
    "target": ["o2", "o3"],
}
ALL_BUT = {
    "sets": "and,or,not,rel,every,a,object",
    "landmarks": "and,or,not,minus,every,equal",
}
# Each is a domain, a bound and the operators to leave out. The cheap ones come first.
CASES = [
    (CUBES, 4, ""),
    (TWINS, 4, ""),
    (TWINS, 4, "rel,card"),
    (TWINS, 4, "equal,not"),
    (STACK, 6, ""),
    ({"objects": {"o1": {"color": "red"}, "o2": {}}, "target": ["o1"]}, 6, "object"),
    (TWINS, 5, ""),
    (CUBES, 6, ""),
    (TWINS | {"target": ["o1"]}, 7, ALL_BUT["landmarks"]),
    (TWINS, 9, ALL_BUT["sets"]),
    (TWINS, 7, ""),
    (STACK, 9, "minus,every,a,equal"),
    (STACK, 10, "every,a,and,or,equal"),
    (CUBES, 10, "not,rel,union,minus,every,a,card,object"),
]

# Rules whose loss cannot change a list, each with the reason.
HARMLESS = {
    "error(": "a guard for plain clingo, as Python never passes so wide a scene",
    "below(": "no rule of ours reads it; it is there for a user's constraints",
}

_RULE = re.compile(r"^[^#%\s].*?\.(?=\s*$)", re.MULTILINE | re.DOTALL)
ENGINES = {
    "scene.lp": ["forest", "models"],
    "grammar.lp": ["forest", "models"],
    "masks.lp": ["forest"],
    "forest.lp": ["forest"],
    "models.lp": ["models"],
}
MUTANTS = [
    pytest.param(name, rule, id=f"{name}:{' '.join(rule.split())[:70]}")
    for name in ENGINES
    for rule in _RULE.findall(re.sub(r"%.*", "", (ROOT / "encodings" / name).read_text()))
]


def is_caught(engines):
    for document, bound, without in CASES:
        for engine in engines:
            removed = frozenset(without.split(",")) - {""}
            proof = "forest" if engine == "forest" else "listing"
            try:
                if not verify(load_domain(document), bound, removed, engine, proof).verified:
                    return True
            except (IndexError, ValueError):  # an answer set that is not even a tree
                return True
    return False


def test_the_encodings_as_they_are_pass():
    assert len(MUTANTS) > 130
    assert not is_caught(["forest", "models"])


@pytest.mark.parametrize(("name", "rule"), MUTANTS)
def test_an_encoding_without_one_rule_is_caught(name, rule, monkeypatch):
    whole = solver.encoding_text

    def mutated(encoding):
        text = whole(encoding)
        return text.replace(f"\n{rule}", "\n", 1) if encoding == name else text

    monkeypatch.setattr(solver, "encoding_text", mutated)
    assert mutated(name) != whole(name)
    assert is_caught(ENGINES[name]) != any(map(rule.startswith, HARMLESS))
