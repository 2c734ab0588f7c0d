"""What sort of thing each attribute is, told from its name, its values and their spread.

A domain may say so itself, as in `lexicon(hue,kind,colour).` The word lists are model-written,
and English but for a few common names of attributes.
"""

import re
from collections.abc import Collection, Mapping
from enum import StrEnum

from refasp.core.domain.scene import Domain
from refasp.support.errors import suggestion, warn
from refasp.support.names import NUMERAL, shown


class Kind(StrEnum):
    NOUN = "noun"
    SHAPE = "shape"
    COLOUR = "colour"
    SIZE = "size"
    POSITION = "position"
    FEATURE = "feature"
    MEASURE = "measure"
    IDENTIFIER = "identifier"
    QUALITY = "quality"


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_SPELLINGS = {kind.value: kind for kind in Kind} | {
    "color": Kind.COLOUR,
    "type": Kind.NOUN,
    "boolean": Kind.FEATURE,
    "yes_no": Kind.FEATURE,
}

CROSSES = _set("X x × ✓ ✔ ✗")

_YES = _set("1 yes y true t present")
_NO = _set("0 no n false f absent none")
_PLACEHOLDERS = _set("unknown unspecified other n/a na nan null ? -")

_NAMES = {
    Kind.NOUN: _set(
        "type kind category class species sort noun object item thing product animal piece "
        "tipo typ art"
    ),
    Kind.SHAPE: _set("shape form forma forme"),
    Kind.COLOUR: _set("colour color col hue cor couleur farbe kleur colore"),
    Kind.SIZE: _set("size sized tamanho tamaño taille größe grootte"),
    Kind.POSITION: _set(
        "position pos hpos vpos xpos ypos location loc place side row column x y z"
    ),
    Kind.IDENTIFIER: _set(
        "id identifier name label title key code sku serial uuid isbn email phone url ref"
    ),
    Kind.QUALITY: _set("orientation facing direction hair eye eyes skin"),
}
_VALUES = {
    Kind.COLOUR: _set(
        "red orange yellow green blue purple violet pink brown black white grey gray silver gold "
        "cyan magenta teal beige turquoise maroon navy cream"
    ),
    Kind.SIZE: _set("tiny small little medium regular large big huge tall short long"),
    Kind.POSITION: _set("left right top bottom centre center middle upper lower north south"),
    Kind.SHAPE: _set(
        "cube sphere ball cylinder cone pyramid square circle triangle rectangle star round oval"
    ),
    Kind.NOUN: _set(
        "person man woman boy girl child dog cat bird horse fish rabbit mouse cow sheep chair "
        "table desk sofa bed lamp shelf cup mug bowl plate bottle glass knife fork spoon box book "
        "pen bag hat car bus truck bike train house tree flower apple pear banana lemon"
    ),
}
# These leave the meaning of an attribute's name as it is: object_colour, x-dimension.
_FILLERS = _set("object obj item product entity main base rdf dimension dim coord coordinate axis")
# Among fewer objects, values may all differ by chance.
_LEAST_FOR_IDENTIFIER = 12


def kinds_of(domain: Domain) -> dict[str, Kind]:
    """The kind of each attribute. One that nothing gives away is a quality."""
    spreads: dict[str, dict[str, int]] = {}
    for (attribute, value), holders in domain.properties.items():
        spreads.setdefault(attribute, {})[value] = len(holders)
    kinds = {name: _stated(domain, name) or _told(name, spreads[name]) for name in spreads}
    if not {Kind.NOUN, Kind.SHAPE} & {*kinds.values()}:
        # `vehicle_type` is the noun if there is no other, but `fuel_type` beside `type` is not.
        for name in kinds:
            is_open = kinds[name] is Kind.QUALITY and not _stated(domain, name)
            if is_open and _NAMES[Kind.NOUN].intersection(words_of(name)[-1:]):
                return kinds | {name: Kind.NOUN}
    return kinds


def is_yes_or_no(values: Collection[str]) -> bool:
    """Whether all the values of an attribute are ways to say yes or no."""
    folded = [value.casefold() for value in values]
    return bool(values) and any(marks.issuperset(folded) for marks in (_YES | _NO, CROSSES))


def is_absence(value: str) -> bool:
    """Whether this value of a yes/no feature says no."""
    return value.casefold() in _NO


def is_placeholder(value: str) -> bool:
    """Whether the value stands for the lack of one, as `unknown` does."""
    return value.casefold() in _PLACEHOLDERS


def words_of(name: str) -> list[str]:
    """The words of hairColour, hair_colour or Hair Colour, in lower case."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return re.findall(r"[^\W_]+", spaced.lower())


def _stated(domain: Domain, attribute: str) -> Kind | None:
    for word in domain.lexicon.get(attribute, {}).get("kind", ()):
        if word.casefold() in _SPELLINGS:
            return _SPELLINGS[word.casefold()]
        remedy = suggestion(word, Kind, f"the kinds are {', '.join(Kind)}")
        warn(f"the lexicon gives {shown(attribute)} the unknown kind {shown(word)}; {remedy}")
    return None


def _told(attribute: str, spread: Mapping[str, int]) -> Kind:
    """`spread` has the number of objects with each value."""
    values = [value.casefold() for value in spread if not is_placeholder(value)]
    words = words_of(attribute)
    core = [word for word in words if word not in _FILLERS] or words[:1]
    # In hair_colour the last word says what it is, and the first that it is only that of a part.
    named, is_qualified = named_kind(core[-1]) if core else None, len(core) > 1
    is_yes_no = is_yes_or_no(values)
    if named in (Kind.POSITION, Kind.IDENTIFIER) and not (is_yes_no and is_qualified):
        return named
    if is_yes_no:
        return Kind.FEATURE
    if values and all(map(NUMERAL.fullmatch, values)):
        return Kind.MEASURE
    if named:
        return Kind.QUALITY if is_qualified else named
    is_one_each = len(values) >= _LEAST_FOR_IDENTIFIER and max(spread.values()) == 1
    return _by_values(values) or (Kind.IDENTIFIER if is_one_each else Kind.QUALITY)


def named_kind(word: str) -> Kind | None:
    return next((kind for kind, names in _NAMES.items() if word in names), None)


def _by_values(values: Collection[str]) -> Kind | None:
    """The kind that half of the values or more belong to. Dark blue counts as blue."""
    heads = [word for value in values for word in words_of(value)[-1:]]
    counts = {kind: sum(word in known for word in heads) for kind, known in _VALUES.items()}
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] and 2 * counts[best] >= len(values) else None
