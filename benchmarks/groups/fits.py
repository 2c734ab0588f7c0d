"""Best fits on two tasks of concept learning, and a long conjunction."""

import json
from collections.abc import Iterator
from pathlib import Path

from harness import Figure, refasp, scratch_file

_LYMPHOGRAPHY_FRONT = [(1, 30), (3, 23), (5, 21), (7, 19), (8, 17)]


def figures(corpora: Path) -> Iterator[Figure]:
    yield from _front(_task(corpora, "lymphography"))
    for name, f1, length in (("lymphography", 0.84, 17 / 2), ("carcinogenesis", 0.70, 23 / 2)):
        options = "--logic", "alcd", "--folds", 10, "--format", "json"
        run = refasp("fit", *_task(corpora, name), *options)
        record = json.loads(run.tail)
        yield Figure(f"`fit --folds 10`, {name}, `alcd`", run.seconds, "s", 600)
        yield Figure("… mean F1", record["f1"], "", at_least=f1)
        yield Figure("… mean accuracy", record["accuracy"], "")
        yield Figure("… mean complexity", record["complexity"], "", length)
    run = refasp("shortest", _keys(18), "--logic", "el", "--format", "json", repeats=3)
    record = json.loads(run.tail)
    assert (record["complexity"], record["minimal"]) == (37, True)
    yield Figure("`shortest`, a conjunction of 18 properties, two steps away", run.seconds, "s", 2)


def _front(task: tuple[object, ...]) -> Iterator[Figure]:
    command = "fit", *task, "--logic", "alc", "--format", "json"
    for bound, seconds in ((8, 3), (9, 10)):
        run = refasp(*command, "-M", bound, repeats=3, keep=True)
        lines = list(map(json.loads, run.tail.splitlines()))
        assert [(each["complexity"], each["errors"]) for each in lines] == _LYMPHOGRAPHY_FRONT
        yield Figure(f"`fit -M {bound}`, lymphography, `alc`", run.seconds, "s", seconds)
    yield Figure("… peak memory", run.megabytes, "MB", 1024)
    run = refasp(*command, status=3, keep=True)
    lines = list(map(json.loads, run.tail.splitlines()))
    last = max(each["complexity"] for each in lines if each["optimal"])
    yield Figure("… with no bound, the last optimal complexity after 60 s", last, "")
    yield Figure("… and the errors of the best form", lines[-1]["errors"], "")


def _task(corpora: Path, name: str) -> tuple[object, ...]:
    folder = corpora / name
    labels = "--target-file", folder / "pos.txt", "--distractors-file", folder / "neg.txt"
    return folder / f"{name}.owl", *labels


def _keys(count: int) -> Path:
    """Each door has a lock with a key. Only the last key has every notch."""
    objects: dict[str, dict[str, list[str]]] = {}
    pairs = []
    for n in range(count + 1):
        notches = [f"n{each}" for each in range(count) if each != n]
        objects |= {f"door{n}": {}, f"lock{n}": {}, f"key{n}": {"notch": notches}}
        pairs += [[f"door{n}", f"lock{n}"], [f"lock{n}", f"key{n}"]]
    *others, last = (f"door{n}" for n in range(count + 1))
    labels = {"target": [last], "distractors": others}
    document = {"objects": objects, "relations": {"takes": pairs}} | labels
    return scratch_file("keys.json", json.dumps(document))
