"""OWL's own syntaxes, which are not RDF: OWL/XML, functional, Manchester and OBO."""

import re
from functools import partial
from typing import Any, cast

from refasp.core.domain.iris import OWL, RDF, RDFS, XSD
from refasp.support import jobs
from refasp.support.errors import InputError, LimitError, Place
from refasp.support.limits import Budget
from refasp.support.wording import option

_NAMES = {
    "owx": "OWL/XML",
    "ofn": "OWL in functional syntax",
    "omn": "OWL in Manchester syntax",
    "obo": "OBO",
}
_COMMENTS = r"(?:\s|#.*+)*+"
_BEGINNINGS = {
    "ofn": re.compile(rf"{_COMMENTS}(?:Prefix|Ontology)\s*\("),
    "omn": re.compile(rf"{_COMMENTS}(?:Prefix|Ontology):"),
    "obo": re.compile(rf"{_COMMENTS}(?:format-version:|ontology:|\[(?:Term|Typedef|Instance)\])"),
}
# OWL lets a file use these without declaring them, and the library does not.
_PREDEFINED = {"rdf": RDF, "rdfs": RDFS, "owl": OWL, "xsd": XSD}
_DECLARATIONS = {"ofn": "Prefix({}:=<{}>) ", "omn": "Prefix: {}: <{}> "}

# The library writes the anonymous individual _:x as _:_:x.
_DOUBLED_BLANK = re.compile(r"(^|> )_:_:(?=[^\"\n]* \.$|\S+ <)", re.MULTILINE)
_OFFSET = re.compile(r"Byte(?:Position|Span)\((\d+)")
_EXPECTED = re.compile(r"positives: \[([^\]]+)\]")
_REASON = re.compile(r'\("((?:[^"\\]|\\.)*)"')


def syntax_of(text: str) -> str | None:
    return next((name for name, start in _BEGINNINGS.items() if start.match(text)), None)


def as_triples(text: str, syntax: str, name: str, budget: Budget) -> tuple[bytes, dict[str, str]]:
    """N-Triples, and the prefixes. Deep nesting crashes the library, so it runs as a job."""
    try:
        return jobs.call(partial(_converted, text, syntax, name), budget.seconds, budget.megabytes)
    except jobs.CrashError:
        raise LimitError("the file is nested too deeply", "flatten it", Place(name)) from None
    except (jobs.DeadlineError, jobs.MemoryLimitError):
        remedy = f"raise {option('time_limit')} or {option('memory_limit')}, or save it as Turtle"
        cause = f"reading {_NAMES[syntax]} was stopped at a limit"
        raise LimitError(cause, remedy, Place(name)) from None


def _converted(text: str, syntax: Any, name: str) -> tuple[bytes, dict[str, str]]:
    import pyhornedowl

    if syntax in _DECLARATIONS:
        lacking = [x for x in _PREDEFINED.items() if not re.search(rf"Prefix\W+{x[0]}:", text)]
        text = "".join(_DECLARATIONS[syntax].format(*each) for each in lacking) + text
    try:
        ontology = pyhornedowl.open_ontology_from_string(text, syntax)
        # The library's writer of RDF/XML never ends on a cycle of anonymous individuals.
        triples = ontology.save_to_string(cast(Any, "nt"))
    except ValueError as error:
        raise _malformed(str(error), text, syntax, name) from None
    return _DOUBLED_BLANK.sub(r"\1_:named", triples).encode(), dict(ontology.prefix_mapping)


def _malformed(report: str, text: str, syntax: str, name: str) -> InputError:
    """The library's `report` is the debugging text of its error."""
    offset, expected, said = (each.search(report) for each in (_OFFSET, _EXPECTED, _REASON))
    line = text.encode().count(b"\n", 0, int(offset[1])) + 1 if offset else None
    reason = f"expected {expected[1]}" if expected else said[1] if said else report
    cause = f"malformed {_NAMES[syntax]}: {reason}"
    return InputError(cause, "correct the statement", Place(name, line))
