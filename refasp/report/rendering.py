"""Filling in a template. Every value is escaped, so a name from a domain stays text."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from refasp.support.names import braces, shown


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
        "braces": braces,
        "commas": "{:,}".format,
        "percent": _percent,
        "px": "{:.1f}".format,
        "sentence": _sentence,
        "shown": shown,
    }
    return environment


def _percent(fraction: float) -> str:
    return "<0.1%" if 0 < fraction < 0.0005 else f"{fraction:.1%}"


def _sentence(clause: object) -> str:
    text = str(clause)
    return f"{text[:1].upper()}{text[1:]}."
