"""Counting and sampling, in several logics, on narrow domains and on wide ones."""

import json
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from random import Random

from harness import Figure, refasp, scratch_file


def figures(corpora: Path) -> Iterator[Figure]:
    scene = f"{corpora / 'genx'}:135"
    for logic, bound, at_most in (("genx", 20, 2), ("alc", 20, 2), ("natural", 7, 5)):
        run = refasp("count", scene, "-M", bound, "--logic", logic, repeats=3)
        yield Figure(f"`count -M {bound}` in {logic}, scene 135", run.seconds, "s", at_most)
    run = refasp("sample", scene, "-M", 20, "-n", 1000, repeats=3)
    yield Figure("1,000 samples at M = 20, scene 135", run.seconds, "s")

    family = corpora / "family"
    wide: list[tuple[str, list[object], dict[str, int]]] = [
        (
            "Family, Uncle",
            [family / "family.owl", "--target-file", family / "Uncle.pos.txt"],
            {"genx": 12, "alc": 9},
        ),
        ("200 carts", [_carts(200)], {"genx": 10, "alc": 7}),
        ("10,000 rows", [_register(10_000)], {"genx": 5, "alc": 4}),
        ("a chain of 5,000", [_chain(5000)], {"genx": 6}),
        ("20 classes", [_register(20)], {"genx": 20}),
    ]
    for what, domain, bounds in wide:
        for logic, bound in bounds.items():
            run = refasp("count", *domain, "-M", bound, "--logic", logic)
            yield Figure(f"`count -M {bound}` in {logic}, {what}", run.seconds, "s", 60)
            yield Figure("… peak memory", run.megabytes, "MB")
    refusal = refasp("count", _register(24), "-M", 20, status=3)
    yield Figure("`count -M 20`, 24 classes, until it refuses", refusal.seconds, "s", 5)


def _register(rows: int) -> Path:
    random = Random(1)
    objects = {
        f"e{n}": {"name": f"n{n}", "team": f"t{random.randrange(4)}", "site": f"s{n % 5}"}
        for n in range(rows)
    }
    kinds = {name: (row["team"], row["site"]) for name, row in objects.items()}
    target = [name for name in objects if kinds[name] == kinds["e0"]]
    return scratch_file(f"register{rows}.json", json.dumps({"objects": objects, "target": target}))


def _carts(carts: int) -> Path:
    """The target carts hold a box with the first height and lid, and one with the first grip."""
    random, choices = Random(1), {"height": 2, "lid": 2, "grip": 3, "colour": 5}
    objects: dict[str, dict[str, str]] = {}
    holds, target = [], []
    for cart in (f"c{n}" for n in range(carts)):
        boxes = {
            f"{cart}b{n}": {key: f"{key}{random.randrange(k)}" for key, k in choices.items()}
            for n in range(random.randint(2, 4))
        }
        objects |= {cart: {"type": "cart"}, **boxes}
        holds += [[cart, box] for box in boxes]
        wanted = [{"height0", "lid0"}, {"grip0"}]
        if all(any(each <= set(box.values()) for box in boxes.values()) for each in wanted):
            target.append(cart)
    document = {"objects": objects, "relations": {"holds": holds}, "target": target}
    return scratch_file("carts.json", json.dumps(document))


def _chain(length: int) -> Path:
    names = [f"o{n}" for n in range(length)]
    document = {
        "objects": {name: {} for name in names},
        "relations": {"next": list(pairwise(names))},
        "target": names[-1:],
    }
    return scratch_file("chain.json", json.dumps(document))
