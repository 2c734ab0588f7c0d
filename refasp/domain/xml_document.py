"""XML as a tree that knows its line numbers. It never expands an entity or opens a DTD."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.parsers import expat

from refasp.support.errors import InputError, Place, caret
from refasp.support.files import decode

_DECLARED = re.compile(rb"""\s*<\?xml[^>]*encoding=["']([\w.-]+)["']""")
_EXTERNAL_DTD = re.compile(
    r"""(<!DOCTYPE\s+[^\s>\[]+)(\s+(?:SYSTEM|PUBLIC)(?:\s+("[^"]*"|'[^']*'))+)"""
)


@dataclass
class Element:
    """An element, with its tag and the names of its attributes in capitals."""

    tag: str
    attributes: dict[str, str]
    place: Place
    children: list["Element"] = field(default_factory=list)
    text: str = ""

    def find_all(self, tag: str) -> Iterator["Element"]:
        return (child for child in self.children if child.tag == tag)

    def required(self, attribute: str) -> str:
        if attribute not in self.attributes:
            raise InputError(f"<{self.tag}> has no {attribute}", f'add {attribute}="…"', self.place)
        return self.attributes[attribute]


def parse(data: bytes, name: str) -> Element:
    declared = _DECLARED.match(data)
    encoding = declared[1].decode().upper() if declared else "UTF-8"
    # A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    text = decode(data, name, None if encoding.startswith("UTF") else encoding)
    # With an external DTD in view, expat would drop an undefined entity in silence.
    text = _EXTERNAL_DTD.sub(lambda match: match[1] + re.sub(r"\S", " ", match[2]), text, count=1)
    try:
        return _tree(text, name)
    except expat.ExpatError as error:
        place = Place(name, error.lineno, error.offset + 1)
        excerpt = caret(text.split("\n")[error.lineno - 1], error.offset)
        cause = f"malformed XML: {expat.ErrorString(error.code)}"
        raise InputError(cause, "check the tags and quotes here", place, excerpt) from None


def _tree(text: str, name: str) -> Element:
    parser = expat.ParserCreate()
    open_elements = [Element("", {}, Place(name))]

    def start(tag: str, attributes: dict[str, str]) -> None:
        cleaned = {key.upper(): value.strip() for key, value in attributes.items()}
        element = Element(tag.upper(), cleaned, Place(name, parser.CurrentLineNumber))
        open_elements[-1].children.append(element)
        open_elements.append(element)

    def add_text(text: str) -> None:
        open_elements[-1].text += text

    def refuse_entity(entity: str, *_: object) -> None:
        place = Place(name, parser.CurrentLineNumber)
        raise InputError(f"the XML declares the entity {entity}", "write its text out", place)

    parser.buffer_text = True
    parser.CharacterDataHandler = add_text
    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: open_elements.pop()
    parser.EntityDeclHandler = refuse_entity
    parser.Parse(text, True)
    return open_elements[0].children[0]
