"""A logic as one commented program, which plain clingo runs with a domain file."""

import re
from collections.abc import Iterable, Iterator

from refasp.core.domain.asp_facts import SHAPES
from refasp.core.logic import syntax
from refasp.core.logic.shapes import everything_declared
from refasp.core.logic.syntax import Logic, Mark, Operator, Variadic
from refasp.readings.asp.compiler import arithmetic
from refasp.readings.asp.compiler.arithmetic import Unknown
from refasp.readings.asp.compiler.names import Unique
from refasp.readings.asp.compiler.parameters import Parameters
from refasp.readings.asp.models.program import TreeProgram
from refasp.readings.asp.solver import encoding_text
from refasp.support.errors import LimitError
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
_NOT_OURS = {*SHAPES, "numeral_value", "not_numeral", "local_name", "node", "converse"}


def standalone(logic: Logic, without: frozenset[str] = frozenset()) -> str:
    program = TreeProgram(logic, without, None)
    declarations = [x for x in program.declarations.values() if not isinstance(x, Variadic)]
    paragraphs = {
        "The domain's own words.": [*_spellings(program.words), *_bare_values(declarations)],
        "What it needs of numbers.": [*_needs(declarations), *_limits(declarations)],
    }
    own = ["\n".join([f"% {title}", *facts, ""]) for title, facts in paragraphs.items() if facts]
    shared = encoding_text("forms.lp", "targets.lp", "integers.lp")
    shared = re.sub(r"\n{3,}", "\n\n", _OWN_COMMAND.sub("", shared))
    header = _HEADER.format(name=printable(logic.name))
    text = "\n".join([header, program.text, *own, _BANNER, shared])
    predicates = set(re.findall(r"\b([a-z]\w*)[(/]", re.sub(r"%.*", "", shared)))
    return _made_private(text, (predicates | program.helpers) - _NOT_OURS)


def _spellings(words: set[str]) -> Iterator[str]:
    """To refasp, red and "red" are one name."""
    for word in sorted(words):
        name = asp_name(word)
        other = word if re.fullmatch(r"-[1-9][0-9]{0,8}", word) else f'"{word}"'
        spellings = f"({name};{other})" if name == word or other == word else name
        yield f"spelling({spellings},{name})."


def _bare_values(declarations: Iterable[Operator | Mark]) -> list[str]:
    parts = (part for declaration in declarations for part in everything_declared(declaration))
    values = {x.value for x in parts if isinstance(x, syntax.HasProperty) and x.attribute is None}
    return [f"bare({asp_name(value)})." for value in sorted(values)]


def _needs(declarations: list[Operator | Mark]) -> list[str]:
    kinds = {parameter.kind for each in declarations for parameter in each.parameters}
    parts = (part for declaration in declarations for part in everything_declared(declaration))
    reads_one = any(isinstance(part, syntax.Measure | syntax.Agreement) for part in parts)
    return ["needs(measures)."] if reads_one or kinds & {"measure", "category"} else []


def _limits(declarations: Iterable[Operator | Mark]) -> list[str]:
    limits: dict[str, int] = {}
    for declaration in declarations:
        for part in everything_declared(declaration):
            if isinstance(part, syntax.Comparison):
                for what, limit in _limits_of(part, declaration).items():
                    limits[what] = min(limit, limits.get(what, limit))
    return [f"largest({what},{limit})." for what, limit in sorted(limits.items())]


def _limits_of(comparison: syntax.Comparison, declaration: Operator | Mark) -> dict[str, int]:
    """What the comparison grows with, and how far each may go within an equal share of 32 bits."""
    compared = arithmetic.inequality(comparison)
    parameters = Parameters(declaration.parameters, Unique())
    totals: dict[str, int] = {}
    for unknown, factor in compared.terms:
        what = _growth(unknown, parameters)
        largest = 1 if what == "amount" else parameters.largest(unknown, 1)
        totals[what] = totals.get(what, 0) + max(abs(factor), 1) * largest
    limits = {x: arithmetic.LARGEST_INTEGER // len(totals) // max(n, 1) for x, n in totals.items()}
    if not all(limits.values()):
        cause = f"the arithmetic of {declaration.name} could pass clingo's 32 bits"
        raise LimitError(cause, "use smaller numerals, or fewer decimal places")
    return limits


def _growth(unknown: Unknown | None, parameters: Parameters) -> str:
    """The quantity of encodings/integers.lp that an unknown is in proportion to, at most."""
    if parameters.is_amount(unknown):
        return "amount"
    if isinstance(unknown, syntax.Count) and len(unknown.counted.variables) == 2:
        return "pairs"
    is_bounded = parameters.largest(unknown, 1) == parameters.largest(unknown, 2**31)
    return "unit" if is_bounded else "size"


def _made_private(text: str, predicates: set[str]) -> str:
    names = "|".join(sorted(predicates))
    # A string, a declaration in a comment and a label all keep their spelling.
    kept = r'"(?:[^"\\\n]|\\.)*"|^% (?:op|mark) .*$|(?<=label\(Slot,)\w+|(?<=^constant\()\w+'
    pattern = re.compile(rf"{kept}|\b({names})(?=\(|/\d)", re.MULTILINE)
    return pattern.sub(lambda match: f"_{match[1]}" if match[1] else match[0], text)
