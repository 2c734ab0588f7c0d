"""Reading axioms: on each line two forms, and between them a sign of inclusion or equivalence."""

import re
from collections.abc import Iterator

from refasp.core.logic.forms import Tree
from refasp.core.notation.reader import Reader, form_lines
from refasp.support.errors import InputError, Place, caret

_INCLUSIONS = ("⊑", "⊆", "⊨", "<=", "=>", "->", "→", " entails ", " SubClassOf ")
_EQUIVALENCES = ("≡", "==", "<=>", "<->", "↔", " equiv ", " EquivalentTo ")
_SIGNS = "|".join(map(re.escape, sorted([*_INCLUSIONS, *_EQUIVALENCES], key=len, reverse=True)))
# A sign inside a quoted name is part of the name.
_SIGN = re.compile(rf'"(?:[^"\\]|\\.)*"|(?P<sign>{_SIGNS})')


def read_axioms(path: str, reader: Reader) -> Iterator[tuple[Tree, Tree]]:
    """Each inclusion, as its two forms. An equivalence gives two."""
    for line, place in form_lines(path):
        yield from _inclusions(line.rstrip().removesuffix("."), place, reader)


def _inclusions(line: str, place: Place, reader: Reader) -> list[tuple[Tree, Tree]]:
    signs = [match for match in _SIGN.finditer(line) if match["sign"]]
    # A logic may print its own operators as arrows.
    signs = [match for match in signs if match[0] in ("⊑", "⊆", "⊨", "≡")] or signs
    if len(signs) != 1:
        index = signs[1].start() if signs else len(line)
        cause = f"an axiom has one sign of inclusion, and this line has {len(signs)}"
        remedy = "write A <= B if every A is a B, or A == B if they are the same"
        raise InputError(cause, remedy, place._replace(column=index + 1), caret(line, index))
    (sign,) = signs
    # The padding keeps the columns of any error true.
    left = reader.read(line[: sign.start()], place)
    right = reader.read(" " * sign.end() + line[sign.end() :], place)
    return [(left, right), (right, left)] if sign[0] in _EQUIVALENCES else [(left, right)]
