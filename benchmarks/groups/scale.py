"""Ten times the usual size, and what lies past the limits."""

import json
from collections.abc import Iterator
from pathlib import Path
from random import Random

from harness import Figure, Run, refasp, scratch_file


def figures(corpora: Path) -> Iterator[Figure]:
    narrow = _domain("narrow", objects=18, attributes=4, values=5)
    yield from _both("`count -M 20`, 18 classes", refasp("count", narrow, "-M", 20), at_most=60)
    wide = _domain("wide", objects=100, attributes=30, values=10)
    form = "the(a0v0 & ~a1v0) + every(a2v0)"
    commands: list[tuple[str, list[object], int]] = [
        ("eval", [form], 1),
        ("explain", [form], 1),
        ("count", ["-M", 5], 0),
        ("enumerate", ["-M", 4], 0),
        ("verify", ["-M", 4], 0),
        ("sample", ["-M", 5, "-n", 100], 0),
        ("shortest", [], 0),
        ("generate", ["--top", 10], 0),
        ("select", ["--algorithm", "graph"], 0),
    ]
    for what, arguments, status in commands:
        bound = f" -M {arguments[1]}" if "-M" in arguments else ""
        run = refasp(what, wide, *arguments, status=status)
        yield from _both(f"`{what}{bound}`, 100 objects, 300 properties", run)
    refusal = refasp("count", wide, "-M", 20, status=3)
    yield Figure("`count -M 20` there, until it refuses", refusal.seconds, "s")
    for copies in (1, 10):
        run = refasp("verify", _corpus(corpora / "genx", copies), "-M", 3, "--jobs", 2)
        yield from _both(f"`verify -M 3 --jobs 2`, {501 * copies:,} scenes", run)


def _both(what: str, run: Run, at_most: float | None = None) -> Iterator[Figure]:
    yield Figure(what, run.seconds, "s", at_most)
    yield Figure("… peak memory", run.megabytes, "MB")


def _domain(name: str, objects: int, attributes: int, values: int) -> Path:
    random = Random(1)
    described = {
        f"o{n}": {f"a{k}": f"a{k}v{random.randrange(values)}" for k in range(attributes)}
        for n in range(objects)
    }
    assert len({str(each) for each in described.values()}) == objects
    return scratch_file(f"{name}.json", json.dumps({"objects": described, "target": ["o0"]}))


def _corpus(genx: Path, copies: int) -> Path:
    scenes = (genx / "state" / "SceneIndex.txt").read_text().splitlines()
    index = "".join(f"{copy}-{line}\n" for copy in range(copies) for line in scenes if line.strip())
    attributes = (genx / "state" / "Attributes.tsv").read_text()
    scratch_file(f"genx{copies}/state/Attributes.tsv", attributes)
    return scratch_file(f"genx{copies}/state/SceneIndex.txt", index).parents[1]
