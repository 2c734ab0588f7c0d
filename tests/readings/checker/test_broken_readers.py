"""If refasp misreads a file, the checker does not find its certificate to be about that file."""

import json
from contextlib import suppress

import pytest

from mutation import mutants, negate, operator, skip, swap
from refasp import certify_shortest, check_certificate
from refasp.core.domain.drafts import draft
from refasp.core.domain.formats.json import json_scenes
from refasp.core.logic.source import chains, declarations, formulas, reading

pytestmark = pytest.mark.filterwarnings("ignore::refasp.support.errors.RefaspWarning")

BASE = """extends alc.
    def far(R, x, y) = R+(x,y) & ~R(x,y).
    op spare : c = { x | false }."""
LOGIC = """extends "base.logic".
    drop only, spare.
    op not(A: c) : c = { x | ~A(x) } if #A - 1 < size cost 2.
    op beyond[R: relation | converse](A: c) : c = { x | exists y: far(R, y, x) & (A(y) -> red(x)) }.
    op kin : c = { x | forall y: x != y -> hue(x) != hue(y) | next*(x,y) }."""
FIRST = {
    "objects": {"a": {"hue": "red", "n": 4}, "b": {"hue": "tan", "n": 4.0}, "c": {}},
    "relations": {"next": [["a", "b"], ["b", "c"]]},
    "values": {"hue": "grey"},
    "target": ["a"],
    "distractors": ["c"],
}
DOMAIN = {"scenes": {"s": FIRST, "t": {"objects": {"a": {}}}}, "ternaries": ["amid"]}
READERS = [
    (reading, "_File._obey"),
    (reading, "_File._drop"),
    (declarations, "Declarer._named"),
    (formulas, "FormulaReader.formula"),
    (formulas, "FormulaReader._atom"),
    (formulas, "FormulaReader._closure"),
    (formulas, "FormulaReader._comparison"),
    (chains, "summed"),
    (json_scenes, "_add_properties"),
    (json_scenes, "_add_vocabulary"),
    (json_scenes, "_add_labels"),
    (draft, "Draft.add_relation"),
]


def stated(certificate):
    """What refasp made of the two files, apart from the order of the declarations."""
    document = json.loads(certificate.text)
    return document["domain"], set(document["logic"].splitlines())


def issued(domain, logic):
    """A claim that is true however the files are read, so that only the comparison can fail."""
    return certify_shortest(domain, "kin", errors=9, logic=logic)


@pytest.mark.slow
@pytest.mark.parametrize(("module", "name"), READERS, ids=[name for _, name in READERS])
def test_a_misreading_is_rejected(write, module, name):
    write("base.logic", BASE)
    domain, logic = write("d.json", DOMAIN), write("mine.logic", LOGIC)
    honest, verdicts = issued(domain, logic), {}
    assert check_certificate(honest, domain, logic=logic)
    for mutant in mutants(module, name, negate, operator, skip, swap):
        # A reader that stops with an error misleads nobody.
        with mutant, suppress(Exception):
            certificate = issued(domain, logic)
            if certificate and stated(certificate) != stated(honest):
                verdicts[str(mutant)] = check_certificate(certificate, domain, logic=logic).reason
    assert verdicts, "no mutant misread a file in silence"
    assert not {key for key, reason in verdicts.items() if "is about another" not in reason}


def test_a_reader_that_lets_an_inherited_operator_stand_is_rejected(write, monkeypatch):
    logic = write("mine.logic", "extends genx. op the(A: p) : e, landmark = A if #A = 1.")
    add = reading._File._add

    def add_unless_inherited(file, new, statement):
        if all(old.name != "the" for old in file._declarations) or new.name != "the":
            add(file, new, statement)

    monkeypatch.setattr(reading._File, "_add", add_unless_inherited)
    certificate = certify_shortest("cubes", "the(red & cube)", logic=logic)
    assert certificate
    assert check_certificate(certificate, logic=logic).reason == "it is about another logic"
