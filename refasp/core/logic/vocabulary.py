"""Holding the words that a logic or `--without` uses to those that there are."""

from collections.abc import Iterable, Iterator
from dataclasses import is_dataclass, replace

from refasp.core.domain.scene import Domain
from refasp.core.logic import syntax
from refasp.core.logic.default import GENX
from refasp.core.logic.forms import EQUAL, Label
from refasp.core.logic.syntax import Logic, Parameter
from refasp.readings.evaluator.tarski import Structure
from refasp.support.errors import InputError, suggestion, warn
from refasp.support.names import shown

# Those of genx, where `rel` is every relation, `equal` among them.
REMOVABLE = (
    "not", "and", "or", "rel", EQUAL, "card", "object", "the", "every", "a", "union", "minus",
)  # fmt: skip


def removed(operators: str | Iterable[str], logic: Logic = GENX) -> frozenset[str]:
    """Check a list of operators, or a string of them with commas between."""
    words = operators.split(",") if isinstance(operators, str) else operators
    names = frozenset(word.strip() for word in words) - {""}
    removable = [declaration.name for declaration in logic.declarations]
    if any(parameter.with_equal for parameter in _parameters(logic)):
        removable.append(EQUAL)
    choices = REMOVABLE if logic == GENX else tuple(dict.fromkeys(removable))
    for name in sorted(names.difference(choices)):
        remedy = suggestion(name, choices, f"choose from {', '.join(choices)}")
        raise InputError(f"{name!r} is not an operator that can be left out", remedy)
    return names


def restricted(logic: Logic, without: frozenset[str]) -> Logic:
    """The logic that `--without` leaves, for printing. Each reading leaves things out by itself."""
    kept = [each for each in logic.declarations if each.name not in without]
    hosts = {each.name for each in kept if isinstance(each, syntax.Variadic)}
    kept = [each for each in kept if not isinstance(each, syntax.Mark) or each.host in hosts]
    for index, each in enumerate(kept):
        if EQUAL in without and not isinstance(each, syntax.Variadic):
            parameters = tuple(
                parameter._replace(with_equal=False) for parameter in each.parameters
            )
            kept[index] = replace(each, parameters=parameters)
    return replace(logic, declarations=tuple(kept))


def check_words(logic: Logic, domain: Domain) -> None:
    """Warn of each word of the logic that the domain lacks, and refuse an ambiguous label."""
    for word in dict.fromkeys(_lacking(logic, domain)):
        warn(f"{logic.name} uses {word}, which the domain lacks, so it holds of nothing")
    if any(parameter.with_converse for parameter in _parameters(logic)):
        for name in domain.relations:
            if name.startswith(syntax.CONVERSE):
                cause = f"in {logic.name}, the relation {shown(name)} would be read as a converse"
                raise InputError(
                    cause, f"give it a name that does not begin with {syntax.CONVERSE}"
                )


def is_removed(op: str, label: Label, without: frozenset[str]) -> bool:
    """Whether `--without` leaves out a node of genx."""
    return op in without or (EQUAL in without and op == "rel" and label == (EQUAL,))


def is_foreign(op: str, label: Label, domain: Domain) -> bool:
    """Whether a node of genx has a property or a relation that the domain does not."""
    if op == "is":
        return label not in domain.properties
    return op == "rel" and label[0] != EQUAL and label[0] not in domain.relations


def _parameters(logic: Logic) -> Iterator[Parameter]:
    for declaration in logic.declarations:
        if not isinstance(declaration, syntax.Variadic):
            yield from declaration.parameters


def _lacking(logic: Logic, domain: Domain) -> Iterator[str]:
    structure = Structure(domain)
    for declaration in logic.declarations:
        for part in _parts(declaration):
            match part:
                case syntax.HasProperty(key, value) if (key, value) not in domain.properties:
                    yield f"the property {shown(key)}:{shown(value)}"
                case syntax.Related(syntax.Word(name)) if name not in domain.relations:
                    yield f"the relation {shown(name)}"
                case syntax.Measure(syntax.Word(name)) if structure.measure(name) is None:
                    yield f"the measure {shown(name)}"


def _parts(node: object) -> Iterator[object]:
    yield node
    for part in vars(node).values():
        if is_dataclass(part):
            yield from _parts(part)
