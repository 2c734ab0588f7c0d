"""Atlases of truth tables, of scenes at the limit of 20 classes, of quantifiers and of Family."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations_with_replacement
from pathlib import Path
from random import Random

from harness import Figure, refasp, scratch_file

_XOR = "extends boolean. op xor(A: c, B: c) : c = { x | A(x) <-> ~B(x) } cost 0 commutative."


def figures(corpora: Path) -> Iterator[Figure]:
    table = _truth_table(4)
    for name, logic in (("`boolean`", "boolean"), ("with xor", scratch_file("xor.logic", _XOR))):
        command = ("atlas", table, "--logic", logic)
        run = refasp(*command, "--summary", repeats=3)
        yield Figure(f"`atlas --summary`, four variables, {name}", run.seconds, "s", 5)
        for format_ in ("text", "json"):
            run = refasp(*command, "--format", format_, repeats=3)
            assert run.lines == 2**16
            yield Figure(f"… all 65,536 rows, as {format_}", run.seconds, "s", 5)
        yield Figure("… peak memory", run.megabytes, "MB", 500)

    for logic, at_most in (("alc", 120), ("genx", None)):
        run = refasp("atlas", _scene(20), "--logic", logic, "--summary", "--format", "json")
        summary = json.loads(run.tail)
        assert (sum(summary["sets"].values()), summary["complete"]) == (2**20, True)
        yield Figure(f"`atlas --summary`, 20 classes, `{logic}`", run.seconds, "s", at_most)
        yield Figure("… peak memory", run.megabytes, "MB")
    run = refasp("atlas", _scene(21), "--logic", "alc", status=3, repeats=3)
    yield Figure("`atlas`, 21 classes, until it refuses", run.seconds, "s", 2)

    family = ("atlas", corpora / "family" / "family.owl", "--logic", "alc", "--objects")
    run = refasp(*family, "-M", 8)
    assert run.lines == 202
    yield Figure("`atlas --objects -M 8`, Family, `alc`", run.seconds, "s", 60)
    yield Figure("… with no bound, until it is complete", refasp(*family).seconds, "s")
    yield from _quantifiers()
    yield from _kinship(corpora / "family" / "family.owl")


def _quantifiers() -> Iterator[Figure]:
    kinds = ({"a": "yes"}, {"b": "yes"}, {"a": "yes", "b": "yes"})
    small = (x for size in range(1, 9) for x in combinations_with_replacement(kinds, size))
    run = refasp("atlas", _scenes(small), "--logic", "quantifiers", "-M", 8)
    assert run.lines == 22_287
    yield Figure("`atlas -M 8`, `quantifiers`, 164 scenes", run.seconds, "s", 10)
    random = Random(1)
    many = (random.choices(kinds, k=random.randint(1, 8)) for _ in range(10_000))
    run = refasp("atlas", _scenes(many), "--logic", "quantifiers", "-M", 6)
    yield Figure("`atlas -M 6`, `quantifiers`, 10,000 scenes", run.seconds, "s", 60)
    yield Figure("… peak memory", run.megabytes, "MB", 2048)


def _kinship(family: Path) -> Iterator[Figure]:
    aunts = "exists z: hasParent(x,z) & hasSibling(z,y) & Female(y)"
    options = "--logic", "kinship", "--target-formula", aunts, "--format", "json"
    run = refasp("shortest", family, *options)
    assert json.loads(run.tail)["minimal"]
    yield Figure("`shortest`, Family, `kinship`, a parent's sister", run.seconds, "s", 10)


def _scenes(members: Iterable[Sequence[dict[str, str]]]) -> Path:
    scenes = {
        f"s{number}": {"objects": {f"o{n}": each for n, each in enumerate(objects)}}
        for number, objects in enumerate(members)
    }
    return scratch_file(f"scenes{len(scenes)}.json", json.dumps({"scenes": scenes}))


def _truth_table(variables: int) -> Path:
    objects = {
        f"r{row}": {f"v{place}": "1" for place in range(variables) if row >> place & 1}
        for row in range(2**variables)
    }
    return scratch_file(f"table{variables}.json", json.dumps({"objects": objects}))


def _scene(size: int) -> Path:
    """Five properties and two relations, which happen to tell all the objects apart."""
    random, names = Random(1), [f"o{n}" for n in range(size)]
    choices = {"color": ["red", "green", "blue"], "shape": ["cube", "ball"]}
    objects = {name: {key: random.choice(x) for key, x in choices.items()} for name in names}
    relations = {
        "on": [[name, random.choice(names)] for name in names],
        "near": [[random.choice(names), random.choice(names)] for _ in range(12)],
    }
    document = {"objects": objects, "relations": relations}
    return scratch_file(f"scene{size}.json", json.dumps(document))
