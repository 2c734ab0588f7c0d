"""Literals by their values, and the names that values get in a domain."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable
from contextlib import suppress
from datetime import datetime
from decimal import Decimal

from refasp.core.domain.iris import OWL, RDFS, XSD, Literal, RdfTerms, local_name
from refasp.support.names import NUMERAL, normal, quoted

STRING = f"{XSD}string"

# The least and the greatest value of each type of integer, where None is no bound.
_INTEGERS = {
    "integer": (None, None), "nonNegativeInteger": (0, None), "positiveInteger": (1, None),
    "nonPositiveInteger": (None, 0), "negativeInteger": (None, -1),
    "long": (-(2**63), 2**63 - 1), "int": (-(2**31), 2**31 - 1), "short": (-(2**15), 2**15 - 1),
    "byte": (-128, 127), "unsignedLong": (0, 2**64 - 1), "unsignedInt": (0, 2**32 - 1),
    "unsignedShort": (0, 2**16 - 1), "unsignedByte": (0, 255),
}  # fmt: skip
_TEXTS = ("string", "normalizedString", "token", "Name", "NCName", "NMTOKEN", "language")
# OWL keeps the values of these datatypes apart. Any other is a family of its own.
_FAMILIES = {
    **{f"{XSD}{name}": f"{XSD}decimal" for name in _INTEGERS},
    **{f"{XSD}{name}": STRING for name in _TEXTS},
    f"{XSD}dateTimeStamp": f"{XSD}dateTime",
    f"{XSD}dayTimeDuration": f"{XSD}duration",
    f"{XSD}yearMonthDuration": f"{XSD}duration",
}
NUMBERS = (f"{XSD}decimal", f"{XSD}double", f"{XSD}float")

_SPELLINGS = {
    f"{XSD}integer": re.compile(r"[-+]?[0-9]+"),
    f"{XSD}decimal": re.compile(r"[-+]?[0-9]*\.[0-9]+"),
    f"{XSD}double": re.compile(r"[-+]?[0-9]*\.?[0-9]+[eE][-+]?[0-9]+"),
    f"{XSD}boolean": re.compile(r"true|false"),
}
_MOMENT = re.compile(r"(.*?)(\.[0-9]+)?(Z|[-+][0-9:]{5})?")
_DURATION = re.compile(
    r"(-?)P(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?)?"
)


def literals_of(property_: tuple[str, str], terms: RdfTerms) -> tuple[Literal, ...]:
    """The literals that a value stands for. One that did not come from RDF is typed by its look."""
    value = property_[1]
    fitting = (name for name, spelling in _SPELLINGS.items() if spelling.fullmatch(value))
    return terms.literals.get(property_) or (Literal(value, next(fitting, STRING)),)


def family(literal: Literal) -> str:
    return _FAMILIES.get(literal.datatype, literal.datatype)


def is_number(literal: Literal) -> bool:
    return family(literal) in NUMBERS and NUMERAL.fullmatch(literal.text.strip()) is not None


def text_of(literal: Literal) -> str:
    """Its text, less what XML Schema says makes no difference."""
    if not literal.datatype.startswith(XSD) or literal.datatype == STRING:
        return normal(literal.text)
    text = normal(literal.text.strip())
    return (
        {"1": "true", "0": "false"}.get(text, text) if literal.datatype == f"{XSD}boolean" else text
    )


def value_of(literal: Literal) -> tuple[str, Hashable]:
    """What two literals share exactly if OWL takes them for one. An ill-typed one is its text."""
    kind, text = family(literal), text_of(literal)
    if literal.language:
        return f"@{literal.language}", text
    if is_number(literal):
        return kind, Decimal(text)
    with suppress(ValueError):
        match kind.removeprefix(XSD):
            case "dateTime":
                return kind, _moment(text)
            case "time":
                return kind, _moment(f"2000-01-02T{text}")
            case "duration":
                return kind, _duration(text)
            case "date" | "gYear" | "gYearMonth":
                return kind, re.sub("[-+]00:00$", "Z", text)
            case "hexBinary":
                return kind, text.upper()
    return kind, text


def _moment(text: str) -> tuple[datetime, Decimal]:
    """datetime would round the fraction of a second."""
    match = _MOMENT.fullmatch(text)
    if match is None:
        raise ValueError(text)
    return datetime.fromisoformat(match[1] + (match[3] or "")), Decimal(match[2] or 0)


def _duration(text: str) -> tuple[bool, Decimal, Decimal]:
    match = _DURATION.fullmatch(text)
    if match is None:
        raise ValueError(text)
    years, months, days, hours, minutes, seconds = (Decimal(x or 0) for x in match.groups()[1:])
    return bool(match[1]), 12 * years + months, ((24 * days + hours) * 60 + minutes) * 60 + seconds


def datatypes(literal: Literal) -> set[str]:
    """The datatypes that have its value."""
    found = {f"{RDFS}Literal", literal.datatype, family(literal)}
    kind, value = value_of(literal)
    if kind == f"{XSD}decimal" and isinstance(value, Decimal):
        found |= {f"{OWL}real", f"{OWL}rational"}
        for name, (least, most) in _INTEGERS.items() if value == value.to_integral() else ():
            if (least is None or least <= value) and (most is None or value <= most):
                found.add(f"{XSD}{name}")
    return found


def value_names(literals: Collection[Literal]) -> dict[Literal, str]:
    """A name for each literal of one attribute, which is the same exactly for equal values.

    Numbers are compared as numbers, whatever their datatypes. A value is named by its shortest
    spelling, and by its language or datatype as well if another value is spelt alike.
    """
    groups: dict[Hashable, list[Literal]] = defaultdict(list)
    for literal in literals:
        kind, value = value_of(literal)
        groups[value if isinstance(value, Decimal) else (kind, value)].append(literal)
    usual = [
        min(each, key=lambda x: (len(text_of(x)), x.text, x.datatype)) for each in groups.values()
    ]
    uses = Counter(map(text_of, usual))
    names: dict[Literal, str] = {}
    for group, literal in zip(groups.values(), usual, strict=True):
        is_plain = uses[text_of(literal)] == 1 or is_number(literal)
        name = text_of(literal) if is_plain else _qualified(literal, uses)
        uses[name] += not is_plain
        names |= dict.fromkeys(group, name)
    return names


def _qualified(literal: Literal, taken: Collection[str]) -> str:
    text = text_of(literal)
    name = (
        f"{text}@{literal.language}"
        if literal.language
        else f"{text}^^{local_name(literal.datatype)}"
    )
    while name in taken:
        name = quoted(name)
    return name
