"""What to say of a label that lies outside the range of its parameter."""

from typing import assert_never

from refasp.core.domain.scene import Domain
from refasp.core.logic.forms import Label
from refasp.core.logic.syntax import CONVERSE, EQUAL, Declaration, Parameter
from refasp.support.names import shown


def is_unknown(parameter: Parameter, part: Label, domain: Domain) -> bool:
    """Whether it is a property or a relation that the domain lacks, and so holds of nothing."""
    if parameter.kind == "relation":
        return part[0] != EQUAL and part[0].removeprefix(CONVERSE) not in domain.relations
    return parameter.kind in ("property", "category") and part not in domain.properties


def out_of_range(declaration: Declaration, parameter: Parameter, part: Label) -> str:
    word = ":".join(str(name) if isinstance(name, int) else shown(name) for name in part)
    return f"{word} is outside the range of `{declaration.name}`, which takes {_range(parameter)}"


def _range(parameter: Parameter) -> str:
    match parameter.kind:
        case "property":
            return "a property of the domain"
        case "category":
            return "a property whose attribute is not a measure"
        case "relation":
            converse = " or its converse" if parameter.with_converse else ""
            identity = ", or equal" if parameter.with_equal else ""
            return f"a relation of the domain{converse}{identity}"
        case "measure":
            return "a measure of the domain"
        case "level":
            return "a value of its measure, as the domain spells it"
        case "object":
            return "an object of the domain"
        case "integer":
            high = "the number of objects" if parameter.high is None else parameter.high
            return f"an integer from {parameter.low} to {high}"
    assert_never(parameter.kind)
