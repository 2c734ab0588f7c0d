"""Showing things in Jupyter, which asks each object for its own picture.

A form or a domain lies below the code that draws it, so the API registers that code here.
"""

from collections.abc import Callable, Iterable, Sequence
from html import escape
from itertools import islice
from typing import Any

# By MIME type.
RENDERERS: dict[str, Callable[[Any], str]] = {}

_MOST_ROWS = 50


def rendered(mime_type: str, subject: object) -> str | None:
    renderer = RENDERERS.get(mime_type)
    return renderer(subject) if renderer else None


def text(form: object) -> str:
    """A form, for a cell of a table."""
    return str(form)


def html_table(header: Sequence[str], rows: Iterable[Sequence[object]], caption: str = "") -> str:
    """A table for `_repr_html_`. It takes only the first rows, so they may be lazy."""

    def row(tag: str, cells: Sequence[object]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(str(cell))}</{tag}>" for cell in cells) + "</tr>"

    shown = list(islice(rows, _MOST_ROWS + 1))
    if len(shown) > _MOST_ROWS:
        shown[-1] = ["… and more"]
    title = f"<caption>{escape(caption)}</caption>" if caption else ""
    head = row("th", header) if header else ""
    return f"<table>{title}{head}{''.join(row('td', cells) for cells in shown)}</table>"
