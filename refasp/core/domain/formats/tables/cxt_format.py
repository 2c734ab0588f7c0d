"""Formal contexts in Burmeister's format: objects, attributes, and a table of crosses."""

from refasp.core.domain.drafts.draft import Draft
from refasp.core.domain.options import Options
from refasp.core.domain.scene import Domain
from refasp.support.errors import Place
from refasp.support.names import shown

CROSS = "X"

_SHAPE = "write B, the numbers of objects and of attributes, their names, and rows such as X.X"


def read(text: str, name: str, options: Options) -> Domain:
    draft: Draft[int] = Draft(lambda line: Place(name, line))
    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1)]
    objects, attributes, rows = _sections([each for each in lines if each[1]], draft)
    names = [draft.add_object(each, line) for line, each in objects]
    for line, row in rows:
        if len(row) != len(attributes) or row.strip("Xx."):
            cause = f"malformed formal context: the row needs {len(attributes)} marks"
            raise draft.error(cause, "write X or a full stop for each attribute", line)
    for column, (line, attribute) in enumerate(attributes):
        if draft.has_word(attribute):
            raise draft.error(f"{shown(attribute)} is repeated", "rename one of the two", line)
        holders = [each for each, (_, row) in zip(names, rows, strict=True) if row[column] != "."]
        draft.add_property(attribute, CROSS, holders, line)
    return draft.finish(options, 1, "a formal context has none")


def _sections(lines: list[tuple[int, str]], draft: Draft[int]) -> list[list[tuple[int, str]]]:
    """The lines of the objects, of the attributes, and of the rows. Line 2 may be a title."""
    for start in (1, 2) if lines and lines[0][1] == "B" else ():
        sizes = [int(text) for _, text in lines[start : start + 2] if text.isdecimal()]
        rest = lines[start + 2 :]
        if len(sizes) == 2 and len(rest) == 2 * sizes[0] + sizes[1]:
            return [rest[: sizes[0]], rest[sizes[0] : sum(sizes)], rest[sum(sizes) :]]
    cause = "malformed formal context: its lines are not those that its header promises"
    raise draft.error(cause, _SHAPE, 1)
