"""XML as a tree that knows its line numbers. Nothing outside the file is ever opened."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from xml.parsers import expat

from refasp.support.errors import InputError, LimitError, Place, caret
from refasp.support.files import decode, line_of

MAX_NESTING = 1000
# All references to entities together may stand for this many times the text of the file.
MAX_EXPANSION = 20

_REFERENCE = re.compile(r"&([^\s#&;][^\s&;]*);")
_NOT_MARKUP = re.compile(r"<!--.*?-->|<!\[CDATA\[.*?]]>", re.DOTALL)
_PREDEFINED = ("lt", "gt", "amp", "quot", "apos")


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
    return decode(data, name)


def checked_root(data: bytes | str, name: str) -> str:
    """The root's local name, if the document is safe for another parser.

    Its entities are then its own, and its prefixes are declared.
    """
    parser = expat.ParserCreate(namespace_separator="}")
    sizes = dict.fromkeys(_PREDEFINED, 1)
    text = _markup(data)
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
    _run(parser, data, name, sizes)
    return roots[0].rpartition("}")[2]


def _markup(data: bytes | str) -> str:
    """The document as far as its markup goes, which is ASCII however it is padded."""
    return data if isinstance(data, str) else data.replace(b"\0", b"").decode(errors="replace")


def _run(
    parser: expat.XMLParserType, data: bytes | str, name: str, entities: Collection[str]
) -> None:
    external_dtds: list[str | None] = []
    parser.StartDoctypeDeclHandler = lambda _, system, *__: external_dtds.append(system)
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        place = Place(name, error.lineno, error.offset + 1)
        lines = re.split("\r\n?|\n", _markup(data))
        excerpt = caret("".join(lines[error.lineno - 1 : error.lineno]), error.offset)
        cause = f"malformed XML: {expat.ErrorString(error.code)}"
        remedy = "check the tags and quotes here, and the encoding that the file declares"
        if expat.ErrorString(error.code) == expat.errors.XML_ERROR_UNBOUND_PREFIX:
            remedy = 'declare it in the root, as xmlns:PREFIX="IRI"'
        raise InputError(cause, remedy, place, excerpt) from None
    except (ValueError, LookupError) as error:
        cause = f"the XML declares an encoding that cannot be read ({error})"
        raise InputError(cause, "save it as UTF-8", Place(name, 1)) from None
    if any(external_dtds):
        _check_entities(_markup(data), name, entities)


def _check_entities(text: str, name: str, entities: Collection[str]) -> None:
    """With an external DTD in view, expat drops an undefined entity in silence."""
    for reference in _REFERENCE.finditer(_NOT_MARKUP.sub(lambda x: "\n" * x[0].count("\n"), text)):
        if reference[1] not in entities:
            place = Place(name, line_of(reference.string, reference.start()))
            cause = f"malformed XML: undefined entity {reference[1]}"
            raise InputError(cause, "write its text out, as no DTD is fetched", place)


def parse(data: bytes, name: str, charset: str | None = None) -> Element:
    """The root of a document that declares no entity. `charset` overrides its own declaration."""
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
    _run(parser, decode(data, name, charset) if charset else data, name, _PREDEFINED)
    return open_elements[0].children[0]
