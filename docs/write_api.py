#!/usr/bin/env python3
"""Write api.md from the docstrings of the public names. A test holds the page to them."""

import inspect
import re
import sys
import textwrap
from pathlib import Path
from typing import Any

PAGE = Path(__file__).with_name("api.md")
sys.path.insert(0, str(PAGE.parents[1]))

_OPENING = """# API reference

This page is made from the docstrings, by `docs/write_api.py`.
[Python](python.md) is the introduction.
"""
_HEADING = re.compile(r"^(\w[\w ]*)\n-+\n", re.MULTILINE)
# A name, perhaps its type, and then the indented lines that describe it.
_ENTRY = re.compile(r"^(\S.*?)(?: : (.*))?$((?:\n +.*)*)", re.MULTILINE)
_EXAMPLE = re.compile(r"^>>> .*(?:\n.+)*", re.MULTILINE)


def page() -> str:
    import refasp

    public = [getattr(refasp, name) for name in sorted(dir(refasp), key=str.lower)]
    functions = [_function(each) for each in public if inspect.isfunction(each)]
    classes = [_class(each) for each in public if inspect.isclass(each)]
    return "\n".join([_OPENING, "## Functions\n", *functions, "## Classes\n", *classes])


def _function(function: Any) -> str:
    signature = inspect.signature(function)
    parameters = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    call = f"{function.__name__}{inspect.Signature(parameters)}"
    call = textwrap.fill(call, 100, subsequent_indent="    ", break_long_words=False)
    return f"### {function.__name__}\n\n```python\n{call}\n```\n\n{_documentation(function)}\n"


def _class(kind: type) -> str:
    return f"### {kind.__name__}\n\n{_documentation(kind)}\n"


def _documentation(thing: object) -> str:
    """A docstring in numpy's style, as Markdown."""
    opening, *rest = _HEADING.split(inspect.getdoc(thing) or "")
    sections = [opening.strip()]
    for heading, body in zip(rest[::2], rest[1::2], strict=True):
        text = body.strip() if heading == "Examples" else _ENTRY.sub(_item, body.strip())
        sections.append(f"**{heading}**\n\n{text}")
    return _EXAMPLE.sub(r"```python\n\g<0>\n```", "\n\n".join(sections))


def _item(entry: re.Match[str]) -> str:
    name, kind, description = entry[1], entry[2], " ".join(entry[3].split())
    if re.fullmatch(r"\w+(, \w+)*", name):
        name = ", ".join(f"`{each}`" for each in name.split(", "))
    item = f"- {name} ({kind})" if kind else f"- {name}"
    return f"{item}: {description}" if description else item


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8", newline="\n")
