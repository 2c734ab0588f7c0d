"""XML as a tree that knows its line numbers. Nothing outside the file is ever opened."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.parsers import expat

from refasp.support.errors import InputError, LimitError, Place, caret
from refasp.support.files import decode

MAX_NESTING = 1000
# All references to entities together may stand for this many times the text of the file.
MAX_EXPANSION = 20

_REFERENCE = re.compile(r"&([^\s#&;][^\s&;]*);")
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


def text_of(data: bytes, name: str) -> str:
    declared = _DECLARED.match(data)
    encoding = declared[1].decode().upper() if declared else "UTF-8"
    # A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    return decode(data, name, None if encoding.startswith("UTF") else encoding)


def parse(data: bytes, name: str) -> Element:
    """The root of a document that declares no entity."""
    return _tree(text_of(data, name), name)


def checked_root(text: str, name: str) -> str:
    """The root's tag, if the document is safe for another parser: its entities are its own."""
    parser = expat.ParserCreate()
    sizes = dict.fromkeys(("lt", "gt", "amp", "quot", "apos"), 1)
    open_tags: list[str] = []
    roots: list[str] = []

    def here() -> Place:
        return Place(name, parser.CurrentLineNumber)

    def check_expansion(part: str) -> int:
        size = sum(sizes.get(entity, 0) for entity in _REFERENCE.findall(part))
        if size > MAX_EXPANSION * len(text):
            cause = f"the entities expand to more than {MAX_EXPANSION} times the size of the file"
            raise LimitError(cause, "write their text out", here())
        return size

    def declare(entity: str, is_parameter: bool, value: str | None, *_: object) -> None:
        if value is None or is_parameter or not sizes.keys() >= set(_REFERENCE.findall(value)):
            cause = f"the entity {entity} depends on text that is elsewhere, and nothing is fetched"
            raise InputError(cause, "write its text out", here())
        sizes[entity] = len(value) + check_expansion(value)

    def start(tag: str, _: object) -> None:
        if not open_tags:
            roots.append(tag)
        open_tags.append(tag)
        if len(open_tags) > MAX_NESTING:
            raise LimitError(
                f"the XML is nested more than {MAX_NESTING} deep", "flatten it", here()
            )

    parser.EntityDeclHandler = declare
    parser.EndDoctypeDeclHandler = lambda: check_expansion(text)
    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: open_tags.pop()
    _run(parser, text, name)
    return roots[0]


def _run(parser: expat.XMLParserType, text: str, name: str) -> None:
    # With an external DTD in view, expat would drop an undefined entity in silence.
    text = _EXTERNAL_DTD.sub(lambda match: match[1] + re.sub(r"\S", " ", match[2]), text, count=1)
    try:
        parser.Parse(text, True)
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
    _run(parser, text, name)
    return open_elements[0].children[0]
