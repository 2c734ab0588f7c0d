"""Proofs, samples and shortest forms."""

import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random
from statistics import median

from harness import Figure, refasp, scratch_file
from refasp import Domain, count_forms, evaluate_form, load_domain
from refasp.core.domain import json_format
from refasp.core.domain.loading import load_each
from refasp.core.logic.default import GENX
from refasp.core.problem import Problem
from refasp.questions.classes.partition import classes
from refasp.questions.shortest.search import shortest

_CASES = 5


def figures(corpora: Path) -> Iterator[Figure]:
    genx = corpora / "genx"
    proof = refasp("verify", f"{genx}:135", "-M", 14)
    yield Figure("`verify -M 14`, scene 135", proof.seconds, "s", at_most=60)
    certificate = scratch_file("135.cert.json", "")
    refasp("verify", f"{genx}:135", "-M", 14, "--certificate", certificate)
    yield Figure("… its certificate", certificate.stat().st_size / 2**20, "MB")
    yield Figure("… `check`", refasp("check", certificate).seconds, "s")
    natural = refasp("verify", f"{genx}:135", "-M", 7, "--logic", "natural")
    yield Figure("`verify -M 7` in natural, scene 135", natural.seconds, "s", at_most=60)
    draws = refasp("sample", f"{genx}:122", "-M", 20, "-n", 1000)
    yield Figure("`sample -M 20 -n 1000`, scene 122", draws.seconds, "s", at_most=20)

    scenes = [(name, domain) for name, domain in load_each(str(genx)) if _is_nameable(domain)]
    times = [refasp("shortest", name).seconds for name, _ in scenes[::10]]
    yield Figure("`shortest`, median of every tenth scene", median(times), "s", at_most=1)
    slowest = _slowest(_hard_targets(), 12)
    yield Figure(f"… complexity 12, 10 classes, slowest of {_CASES}", slowest, "s", at_most=5)
    slowest = _slowest(_wide_domains(), 10)
    yield Figure(f"… complexity 10, 50 objects, slowest of {_CASES}", slowest, "s", at_most=10)


def _is_nameable(domain: Domain) -> bool:
    blocks = classes(Problem(domain, GENX))
    return all(block <= domain.target for block in blocks if block & domain.target)


def _slowest(domains: Iterator[Domain], complexity: int) -> float:
    paths = (scratch_file("hard.json", json_format.write(next(domains))) for _ in range(_CASES))
    runs = [refasp("shortest", path, "--format", "json") for path in paths]
    assert {json.loads(run.tail)["complexity"] for run in runs} == {complexity}
    return max(run.seconds for run in runs)


def _hard_targets() -> Iterator[Domain]:
    """Ten unlike objects, and a target for which the counter finds the first form at 12."""
    random = Random(0)
    kinds = [dict(zip("pqr", values, strict=True)) for values in product("abc", "def", "ghi")]
    while True:
        objects = {f"o{n}": kind for n, kind in enumerate(random.sample(kinds, 10))}
        domain = load_domain({"objects": objects, "target": random.sample(sorted(objects), 5)})
        *shorter, last = count_forms(domain, 12).values()
        if last and not any(shorter):
            yield domain


def _wide_domains() -> Iterator[Domain]:
    """Fifty random objects with 20 properties, and the value of a random form of complexity 10."""
    random = Random(0)
    while True:
        objects = {f"o{n}": {a: f"{a}{random.randrange(5)}" for a in "pqrs"} for n in range(50)}
        domain = load_domain({"objects": objects, "target": ["o0"]})
        words = [value for _, value in random.sample(sorted(domain.properties), 5)]
        form = "the(({} & {}) | ({} & ~{}) | {})".format(*words)
        domain = replace(domain, target=evaluate_form(domain, form).value)
        if not shortest(Problem(domain, GENX), bound=9).forms:
            yield domain
