"""What `learn`, `listen` and `speak` print."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Any

from refasp.cli.render.tables import TABLE_FORMATS, Cell, print_table
from refasp.cli.render.terminal import json_line, say, table, tell

FORMATS = ("text", "json", *TABLE_FORMATS)


def chance(probability: float | Decimal) -> str:
    """Six digits, however small it is."""
    return f"{probability:.6f}" if probability >= 1e-3 or not probability else f"{probability:.5e}"


def say_record(record: Mapping[str, Any]) -> None:
    """A JSON line. JSON has room for a `probability` that is too small for a float."""
    others = {key: value for key, value in record.items() if key != "probability"}
    say(f'{json_line(others)[:-1]},"probability":{record["probability"]}}}')


def print_rows(header: Sequence[str], rows: Iterable[Sequence[Any]], format_: Any) -> None:
    """The column `probability` keeps all its digits in CSV."""

    def cell(name: str, content: Any) -> Cell:
        if name == "probability" and format_ != "csv":
            return chance(content)
        return str(content) if isinstance(content, Decimal) else content

    cells = (list(map(cell, header, row)) for row in rows)
    if format_ == "text":
        say(*table([header, *cells], "<"))
    else:
        print_table(header, cells, format_)


def tell_bound(bound: int, is_given: bool) -> None:
    if not is_given:
        tell(f"summing over every form up to complexity {bound}; -M sets another bound")
