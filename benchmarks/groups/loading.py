"""Reading large tables, scene files and ontologies."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

from harness import Figure, refasp, scratch_file

_ROWS, _COLUMNS = 10_000, 25


def figures(corpora: Path) -> Iterator[Figure]:
    random = Random(1)
    cells: dict[str, Callable[[], object]] = {
        "8 values": lambda: random.choice("abcdefgh"),
        "1,000 numerals": lambda: random.randrange(1000) / 10,
    }
    for kind, cell in cells.items():
        run = refasp("eval", _table(cell), "the(object)", repeats=3)
        what = f"`eval`, {_ROWS:,} rows by {_COLUMNS} columns of {kind}"
        yield Figure(what, run.seconds, "s", at_most=3)
    run = refasp("convert", f"{_scenes(random)}:14999", "--to", "json")
    yield Figure("`convert`, the last of 15,000 scene graphs in a file", run.seconds, "s")
    for name in ("family", "lymphography"):
        run = refasp("convert", corpora / name / f"{name}.owl", "--to", "json", repeats=3)
        yield Figure(f"`convert {name}.owl`", run.seconds, "s", at_most=2)


def _table(cell: Callable[[], object]) -> Path:
    rows = [[f"f{number}" for number in range(_COLUMNS)]]
    rows += [[str(cell()) for _ in range(_COLUMNS)] for _ in range(_ROWS)]
    return scratch_file("table.csv", "".join(",".join(row) + "\n" for row in rows))


def _scenes(random: Random) -> Path:
    def scene(size: int) -> dict[str, object]:
        objects = [
            {"color": random.choice("abcdefgh"), "3d_coords": [random.random() for _ in "xyz"]}
            for _ in range(size)
        ]
        before = [list(range(index)) for index in range(size)]
        return {"objects": objects, "relationships": {"left": before, "behind": before}}

    scenes = [scene(random.randint(3, 10)) for _ in range(15_000)]
    return scratch_file("scenes.json", json.dumps({"scenes": scenes}))
