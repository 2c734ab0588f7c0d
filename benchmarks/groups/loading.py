"""Reading large tables, scene files and ontologies."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

import pyoxigraph

from harness import Figure, refasp, scratch_file

_ROWS, _COLUMNS = 10_000, 25
_TYPE = "<http://www.w3.org/1999/02/22-rdf-syntax-ns#type>"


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
    yield from _ontology_figures(corpora / "carcinogenesis" / "carcinogenesis.owl")
    yield _growth(corpora / "lymphography" / "lymphography.owl")


def _ontology_figures(path: Path) -> Iterator[Figure]:
    question = "some[hasAtom](Carbon-22)", "--logic", "alcd"
    once = refasp("eval", path, *question, repeats=5)
    what = "`eval` on carcinogenesis, 75,000 triples, with inference"
    yield Figure(what, once.seconds, "s", at_most=1.5)
    yield Figure("the same, memory", once.megabytes, "MB", at_most=200)
    fourfold = refasp("eval", _repeated(path, 4), *question)
    yield Figure("the same with each individual four times, in N-Triples", fourfold.seconds, "s")


def _growth(path: Path) -> Figure:
    """Ten times carcinogenesis would be more objects than a domain may have."""
    few, many = (
        refasp("eval", _repeated(path, times), "top", "--logic", "alcd") for times in (25, 250)
    )
    what = "`eval` on 250 copies of lymphography's individuals, against 25 copies"
    return Figure(what, many.seconds / few.seconds, "×", at_most=12)


def _repeated(path: Path, times: int) -> Path:
    """The ontology in N-Triples, with a renamed copy of every individual so many times."""
    quads = pyoxigraph.parse(path=path, format=pyoxigraph.RdfFormat.RDF_XML, lenient=True)
    triples = [(str(x.subject), str(x.predicate), str(x.object)) for x in quads]
    individuals = {x for x, word, class_ in triples if word == _TYPE and "w3.org" not in class_}

    def renamed(term: str, copy: int) -> str:
        return f"{term[:-1]}.{copy}>" if term in individuals else term

    lines = (" ".join(renamed(term, copy) for term in x) for copy in range(times) for x in triples)
    return scratch_file("repeated.nt", "".join(f"{line} .\n" for line in dict.fromkeys(lines)))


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
