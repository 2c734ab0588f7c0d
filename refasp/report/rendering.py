"""Filling in a template. Every value is escaped, so a name from a domain stays text."""

import re
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from refasp.core.domain.points import sorted_points
from refasp.core.domain.scene import ONLY_SCENE, Point
from refasp.report.diagram import BARB, FONT_SIZE, LINE_HEIGHT
from refasp.support.names import printable
from refasp.support.quantities import plural

_RIGHT_TO_LEFT = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]+"
_SPECIAL = re.compile(rf"( {{2,}}|^ | $|{_RIGHT_TO_LEFT}(?: {_RIGHT_TO_LEFT})*)")
# A line may break after the dot of ∃hasChild.Parent, which has no space to break at.
_BREAK = re.compile(r"(?<=\w\w\.)(?=[^\d\s])")
# A number with more characters than this fits no phone, so it may break after a comma.
_LONGEST_WHOLE_NUMBER = 27


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("refasp.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "commas": _commas,
        "counted": plural,
        "in_order": sorted_points,
        "name": _name,
        "percent": _percent,
        "prose": _prose,
        "px": "{:.1f}".format,
        "sentence": _sentence,
        "text": _text,
        "xy": "{0.real:.1f} {0.imag:.1f}".format,
    }
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.globals |= {"font_size": FONT_SIZE, "line_height": LINE_HEIGHT, "barb": BARB}
    return environment


def _text(text: str) -> Markup:
    """Spaces that would be missed are marked, and no script reorders the symbols around it."""
    pieces = _SPECIAL.split(text)
    pieces[::2] = (Markup("<wbr>").join(_BREAK.split(each)) for each in pieces[::2])
    for index in range(1, len(pieces), 2):
        tag = '<span class="gap">{}</span>' if pieces[index].isspace() else "<bdi>{}</bdi>"
        pieces[index] = Markup(tag).format(pieces[index])
    return Markup().join(pieces)


def _prose(message: str) -> Markup:
    """A message, whose backquotes mark code."""
    return Markup(re.sub(r"`(\w+)`", r"<code>\1</code>", str(_text(message))))


def _name(point: Point) -> Markup:
    if isinstance(point, tuple):
        return Markup("({})").format(Markup(", ").join(map(_name, point)))
    text = "the scene" if point == ONLY_SCENE else printable(point)
    return Markup('<bdi class="name">{}</bdi>').format(_text(text))


def _commas(number: int) -> str:
    text = f"{number:,}"
    return Markup(text.replace(",", ",<wbr>")) if len(text) > _LONGEST_WHOLE_NUMBER else text


def _percent(fraction: float) -> str:
    return "<0.1%" if 0 < fraction < 0.0005 else f"{fraction:.1%}"


def _sentence(clause: object) -> str:
    text = str(clause)
    return f"{text[:1].upper()}{text[1:]}."
