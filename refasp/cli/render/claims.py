"""What the commands about claims print alike."""

from collections.abc import Sequence
from typing import Any

from refasp.api.domains import Domain, convert_domain
from refasp.cli.render.tables import TABLE_FORMATS, print_table
from refasp.cli.render.terminal import Status, say, table
from refasp.support.names import printable

FORMATS = ("text", "json", *TABLE_FORMATS)
STATUSES = {True: Status.YES, False: Status.NO, None: Status.UNKNOWN}


def facts(scene: Domain | None) -> str | None:
    return None if scene is None else convert_domain(scene, "lp")


def fact_lines(scene: Domain | None) -> list[str]:
    """The scene for a reader, without the comment that gives the format's version."""
    return [line for line in (facts(scene) or "").splitlines() if not line.startswith("%")]


def print_rows(header: Sequence[str], rows: Sequence[Sequence[Any]], format_: Any) -> None:
    if format_ == "text":
        say(*table([[printable(str(cell)) for cell in row] for row in [header, *rows]], "<"))
    else:
        print_table(header, rows, format_)
