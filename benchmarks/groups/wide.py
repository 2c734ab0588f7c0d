"""Shortest forms and short lists in domains of hundreds or thousands of objects."""

import json
from collections.abc import Iterator
from itertools import pairwise, product
from pathlib import Path
from random import Random
from typing import Any

from harness import Figure, Run, family_as_json, refasp, scratch_file

# The least complexities in alc and in genx, with all other people as distractors.
_FAMILY = {
    "Brother": (1, 2),
    "Granddaughter": (1, 2),
    "Grandgrandfather": (4, 6),
    "Uncle": (8, 12),
    "Aunt": (8, 12),
}
# In genx, a fortieth of the 45 s and 50 s that clingo alone takes.
_FAMILY_SECONDS = {"Uncle": (1, 45 / 40), "Aunt": (1, 50 / 40)}


def figures(corpora: Path) -> Iterator[Figure]:
    yield from _family(corpora / "family")
    yield from _lymphography(corpora / "lymphography")
    parity = _shortest(_parity(), "genx", 18, repeats=3)
    yield Figure("`shortest`, parity of 3 attributes, complexity 18", parity.seconds, "s", 2)
    for count, seconds in ((200, 2), (2000, 30)):
        for logic, complexity in (("genx", 10), ("alc", 7)):
            run = _shortest(_carts(count), logic, complexity)
            yield from _both(f"`shortest`, {count:,} carts, {logic}", run, seconds)
    for rows, at_most in ((1000, 2), (10_000, None)):
        register = _register(rows)
        listing = refasp("enumerate", register, "-M", 4)
        assert listing.lines == 2
        yield from _both(f"`enumerate -M 4`, a register of {rows:,} rows", listing, at_most)
        yield from _both("`shortest` there", _shortest(register, "genx", 4))
    for length in (1000, 10_000):
        run = _shortest(_chain(length), "alc", 7)
        yield from _both(f"`shortest`, a chain of {length:,} objects, alc", run)


def _family(folder: Path) -> Iterator[Figure]:
    paths = {}
    for problem, complexities in _FAMILY.items():
        path = paths[problem] = family_as_json(folder, problem)
        targets = _FAMILY_SECONDS.get(problem, (None, None))
        for logic, complexity, seconds in zip(("alc", "genx"), complexities, targets, strict=True):
            run = _shortest(path, logic, complexity, repeats=3)
            what = f"`shortest`, Family's {problem}, {logic}, complexity {complexity}"
            yield Figure(what, run.seconds, "s", seconds)
        if problem in _FAMILY_SECONDS:
            yield from _stretched(problem, json.loads(path.read_bytes()))
    uncle, proof = paths["Uncle"], scratch_file("proof.json", "")
    for what, options in (("--all", ["--all"]), ("--certificate", ["--certificate", proof])):
        run = refasp("shortest", uncle, *options)
        yield Figure(f"`shortest {what}`, Uncle, genx", run.seconds, "s")


def _stretched(problem: str, document: dict[str, Any]) -> Iterator[Figure]:
    sexes = {
        name: {"type": [each for each in held["type"] if each in ("Male", "Female")]}
        for name, held in document["objects"].items()
    }
    path = _written(f"{problem}-stretched", document | {"objects": sexes})
    for logic, complexity in (("alc", 10), ("genx", 16)):
        what = f"… with only Male and Female, {logic}, complexity {complexity}"
        yield Figure(what, _shortest(path, logic, complexity, repeats=3).seconds, "s")


def _lymphography(folder: Path) -> Iterator[Figure]:
    labels = "--target-file", folder / "pos.txt", "--distractors-file", folder / "neg.txt"
    problem = folder / "lymphography.owl", *labels, "--logic", "alc"
    run = refasp("shortest", *problem, "-M", 14, status=1)
    yield Figure("`shortest`, lymphography, alc: none up to 14", run.seconds, "s", 20)
    yield Figure("… peak memory", run.megabytes, "MB", 2048)
    run = refasp("shortest", *problem, "--search-limit", 20, "--format=json", status=3, keep=True)
    record = json.loads(run.tail)
    yield Figure("… with no bound, the lower bound after 20 s", record["lower_bound"], "")
    yield Figure("… and the complexity of the best form", record["complexity"], "")


def _shortest(path: Path, logic: str, complexity: int, repeats: int = 1) -> Run:
    run = refasp("shortest", path, "--logic", logic, "--format", "json", repeats=repeats)
    record = json.loads(run.tail)
    assert (record["complexity"], record["minimal"]) == (complexity, True), record
    return run


def _both(what: str, run: Run, at_most: float | None = None) -> Iterator[Figure]:
    yield Figure(what, run.seconds, "s", at_most)
    yield Figure("… peak memory", run.megabytes, "MB")


# ---- Domains ----


def _written(name: str, document: dict[str, Any]) -> Path:
    return scratch_file(f"{name}.json", json.dumps(document))


def _parity() -> Path:
    objects = {
        "".join(bits): {key: key + bit for key, bit in zip("abc", bits, strict=True)}
        for bits in product("01", repeat=3)
    }
    even = [name for name in objects if name.count("1") % 2 == 0]
    return _written("parity", {"objects": objects, "target": even})


def _carts(count: int) -> Path:
    """Each has two to four boxes. Those wanted have a tall sealed one, and one with a handle."""
    random = Random(count)
    kinds = list(
        product(
            ("tall", "low"),
            ("sealed", "open"),
            ("handle", "strap", "rope"),
            ("red", "blue", "green", "grey", "pink"),
        )
    )
    objects: dict[str, dict[str, str]] = {}
    pairs, target = [], []
    for cart in (f"cart{number}" for number in range(count)):
        objects[cart] = {"type": "cart"}
        load = random.choices(kinds, k=random.choice((2, 3, 4)))
        for place, kind in enumerate(load):
            objects[f"{cart}_{place}"] = dict(
                zip(("size", "lid", "grip", "color"), kind, strict=True)
            )
            pairs.append([cart, f"{cart}_{place}"])
        if ("tall", "sealed") in {x[:2] for x in load} and "handle" in {x[2] for x in load}:
            target.append(cart)
    return _written("carts", {"objects": objects, "relations": {"holds": pairs}, "target": target})


def _register(rows: int) -> Path:
    """Every row has a name of its own, so there are as many classes and properties as rows."""
    random, lines = Random(rows), ["id,name,team,site,age,band,target"]
    for row in range(rows):
        team, site = random.randrange(4), random.randrange(5)
        others = f"{random.randrange(20, 66)},band{random.randrange(3)}"
        lines.append(f"r{row},name{row},team{team},site{site},{others},{int(team == site == 0)}")
    return scratch_file("register.csv", "\n".join(lines))


def _chain(length: int) -> Path:
    """Only its distance from the end tells one object from another. The target's is five."""
    names = [f"o{number}" for number in range(length)]
    objects: dict[str, object] = {name: {} for name in names}
    relations = {"next": list(pairwise(names))}
    return _written("chain", {"objects": objects, "relations": relations, "target": [names[-6]]})
