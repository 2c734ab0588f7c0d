"""Filling in a template. Every value is escaped, so a name from a domain stays text."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from refasp.names import braces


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
    environment.filters |= {"braces": braces, "commas": "{:,}".format, "px": "{:.1f}".format}
    return environment
