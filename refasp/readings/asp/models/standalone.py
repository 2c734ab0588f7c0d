"""A logic as one commented program, which plain clingo runs with a domain file."""

import re

from refasp.core.domain.asp_facts import SHAPES
from refasp.core.logic import syntax
from refasp.core.logic.shapes import everything_in
from refasp.core.logic.syntax import Logic, Operator, Variadic
from refasp.readings.asp.compiler import arithmetic
from refasp.readings.asp.models.program import Program
from refasp.readings.asp.solver import encoding_text
from refasp.support.names import asp_name, printable

_HEADER = """\
% The logic {name}, as a program whose answer sets are the referring forms of complexity m.
%
%   clingo THIS.lp DOMAIN.lp -c m=5 0
%
% An answer set shows node(Slot,Constant,Size) for each node of one form: the slots are its
% nodes in preorder, and Size is the number of nodes in the subtree. The first part states the
% logic, a declaration at a time. The rest is the same for every logic. Our predicates begin
% with an underscore, so that those of the domain cannot be taken for them.

% ==== The logic ==============================================================
"""
_BANNER = "% ==== What all logics share " + "=" * 50 + "\n"
# What opens each encoding is addressed to someone who runs that file by itself.
_OWN_COMMAND = re.compile(r"^%\n%   clingo .*\n", re.MULTILINE)
_NOT_OURS = {*SHAPES, "node", "converse"}


def standalone(logic: Logic, without: frozenset[str] = frozenset()) -> str:
    program = Program(logic, without, None)
    own = [program.text, *_spellings(program.words)]
    shared = encoding_text("forms.lp")
    if _needs_measures(logic):
        own.append(f"% No sum in this logic's formulas can wrap.\nlargest({_largest(logic)}).\n")
        shared += "\n\n" + encoding_text("integers.lp", left_out={"scene.lp"})
    shared = re.sub(r"\n{3,}", "\n\n", _OWN_COMMAND.sub("", shared + "\n"))
    text = "\n".join([_HEADER.format(name=printable(logic.name)), *own, _BANNER, shared])
    predicates = set(re.findall(r"\b([a-z]\w*)[(/]", re.sub(r"%.*", "", shared)))
    return _made_private(text, (predicates | program.helpers) - _NOT_OURS)


def _spellings(words: set[str]) -> list[str]:
    """To refasp, red and "red" are one name."""
    facts = []
    for word in sorted(words):
        name = asp_name(word)
        other = word if re.fullmatch(r"-[1-9][0-9]{0,8}", word) else f'"{word}"'
        spellings = f"({name};{other})" if name == word or other == word else name
        facts.append(f"spelling({spellings},{name}).\n")
    return ["% The domain's own words.\n" + "".join(facts)] if facts else []


def _formula_parts(logic: Logic) -> list[object]:
    formulas = [x.condition for x in logic.declarations if not isinstance(x, Variadic)]
    formulas += [x.value.body for x in logic.declarations if isinstance(x, Operator)]
    return [part for formula in formulas for part in everything_in(formula)]


def _needs_measures(logic: Logic) -> bool:
    parameters = (x.parameters for x in logic.declarations if not isinstance(x, Variadic))
    kinds = {parameter.kind for each in parameters for parameter in each}
    uses_one = any(isinstance(part, syntax.Measure) for part in _formula_parts(logic))
    return uses_one or bool(kinds & {"measure", "category"})


def _largest(logic: Logic) -> int:
    """The greatest amount for which every comparison stays within clingo's integers."""
    largest = arithmetic.LARGEST_INTEGER
    for part in _formula_parts(logic):
        if isinstance(part, syntax.Comparison):
            form = arithmetic.linear(part)
            constant = arithmetic.reach(form, 0)
            factors = arithmetic.reach(form, 1) - constant
            largest = min(largest, (arithmetic.LARGEST_INTEGER - constant) // max(factors, 1))
    return largest


def _made_private(text: str, predicates: set[str]) -> str:
    names = "|".join(sorted(predicates))
    # A string, a declaration in a comment and a label all keep their spelling.
    kept = r'"(?:[^"\\\n]|\\.)*"|^% (?:op|mark) .*$|(?<=label\(Slot,)\w+|(?<=^constant\()\w+'
    pattern = re.compile(rf"{kept}|\b({names})(?=\(|/\d)", re.MULTILINE)
    return pattern.sub(lambda match: f"_{match[1]}" if match[1] else match[0], text)
