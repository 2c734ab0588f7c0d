"""If any one reading gets a construct wrong, `verify` fails. The checker has its own mutants."""

from importlib import import_module
from typing import NamedTuple

import pytest
from constructs import example

from mutation import mutants, negate, operator, skip, survivors, swap
from refasp import verify_forms

pytestmark = [
    pytest.mark.slow,
    pytest.mark.filterwarnings("ignore::refasp.support.errors.RefaspWarning"),
]

CLOSURES = ["closure", "reflexive closure", "closure of an argument"]
AGREEMENTS = ["agreement", "disagreement", "agreement in a measure"]
TERNARIES = ["ternary", "ternary word"]
POINTS = ["pairs", "truth", "sentence", "count of pairs"]
REMAINDERS = ["remainder", "remainder of a fraction"]


class Clause(NamedTuple):
    """Where a reading gives some constructs their meaning, and how that is to be changed."""

    place: str
    constructs: list
    case: str | None = None
    changes: tuple = (negate, operator)


CLAUSES = {
    "evaluator": [
        Clause("tarski:_connected", ["connectives"]),
        Clause("tarski:Clauses.test", ["quantifiers"], "Quantified"),
        Clause("tarski:_RELATORS", ["numbers"], "<"),
        Clause("tarski:Clauses._atom", CLOSURES, "Closure"),
        Clause("tarski:Clauses._atom", TERNARIES, "Ternary"),
        Clause("tarski:Clauses._atom", ["bare value"], "HasProperty"),
        Clause("tarski:_agree", AGREEMENTS),
        Clause("tarski:Clauses._amount", REMAINDERS, "Remainder", (swap,)),
        Clause("tarski:_membership", POINTS, None, (negate, swap)),
        Clause("meanings:_gathered", POINTS),
    ],
    "counter": [
        Clause("formulas:FormulaCompiler._atom", CLOSURES, "Closure"),
        Clause("formulas:FormulaCompiler._paths", CLOSURES),
        Clause("formulas:FormulaCompiler._atom", TERNARIES, "Ternary", (swap,)),
        Clause("formulas:FormulaCompiler._atom", ["bare value"], "HasProperty", (swap,)),
        Clause("formulas:FormulaCompiler._agreement", AGREEMENTS),
        Clause("formulas:FormulaCompiler._point", POINTS),
        Clause("arithmetic:Arithmetic._remainder", REMAINDERS),
    ],
    "asp": [
        Clause("compiler.formulas:Translator._connected", ["connectives"]),
        Clause("compiler.formulas:Translator._quantified", ["quantifiers"]),
        Clause("compiler.formulas:Translator._closure", CLOSURES, None, (negate, skip)),
        Clause("compiler.formulas:Translator._step", CLOSURES, None, (negate, swap)),
        Clause("compiler.formulas:Translator._agreement", AGREEMENTS),
        Clause("compiler.atoms:AtomWriter.about", TERNARIES),
        Clause("compiler.atoms:AtomWriter.literal", ["bare value"], "HasProperty"),
        Clause("compiler.atoms:AtomWriter.literal", POINTS, "Member", (swap,)),
        Clause("compiler.arithmetic:Inequality.text", REMAINDERS),
        Clause("compiler.arithmetic:_factors", ["numbers"]),
    ],
    "values": [
        Clause("atoms:LabelScope._closure_of_argument", CLOSURES),
        Clause("atoms:LabelScope._link", [*CLOSURES, *TERNARIES]),
        Clause("atoms:LabelScope._agreement", AGREEMENTS),
        Clause("atoms:LabelScope.atom", ["bare value"], "HasProperty", (swap,)),
        Clause("atoms:LabelScope._argument", POINTS, None, (swap,)),
        Clause("comparisons:Difference.add_remainder", REMAINDERS),
    ],
}
# Parts of the mutants that change no answer here, with the reason.
HARMLESS = {
    "Translator._connected: True": "to negate both sides of a biconditional keeps its meaning",
    "greatest": "this only chooses a type of integer, and the smallest will do",
    "_reach(terms)": "the same",
    "scene_sizes": "this only estimates the work",
}


@pytest.mark.parametrize(
    ("reading", "clause"),
    [
        pytest.param(reading, clause, id=f"{reading}.{clause.place}-{clause.constructs[0]}")
        for reading, clauses in CLAUSES.items()
        for clause in clauses
    ],
)
def test_each_mutant_of_a_clause_fails_the_proof(reading, clause):
    module, name = clause.place.split(":")
    module = import_module(f"refasp.readings.{reading}.{module}")
    engine = "forest" if reading == "asp" else "wide"

    def is_all_verified():
        return all(
            verify_forms(document, len(counts), logic=logic, engine=engine)
            for _, logic, document, counts in map(example, clause.constructs)
        )

    left = survivors(mutants(module, name, *clause.changes, case=clause.case), is_all_verified)
    unexplained = [each for each in left if not any(part in each for part in HARMLESS)]
    assert not unexplained, "\n".join(unexplained)
