"""Laws, judgements, and how often a random law stays unknown."""

import json
import sys
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from harness import ROOT, Figure, measure, refasp, scratch_file

_MOST = "extends quantifiers. op most(A: c, B: c) : s = { 2 * #{ x | A(x) & B(x) } > #A }."
_RUSSELL = "extends genx. op the(A: p) : e, landmark = A if #A = 1."
_TRANSITIVE = "assume forall x, y, z: r(x,y) & r(y,z) -> r(x,z)\n"
_LAWS = [
    ("alcq", "atleast[3, r](top) <= atleast[2, r](top)"),
    ("alci", "p <= only[r](some[^r](p))"),
    ("natural", "atleast[4, r](p) & atleast[4, r](~p) <= atleast[8, r](object)"),
    ("natural", "refute all[r](p) <= r(a(p))"),
    ("natural", "strawson all[r](p) <= r(a(p))"),
    ("natural", "the(p) == those(p)"),
    ("natural", "refute strict the(p) == those(p)"),
    (_MOST, "most(p, q) == most(p, meet(p, q))"),
    (_MOST, "most(p, q) & most(p, s) <= above[0](meet(q, s))"),
    (_MOST, "refute most(p, q) <= most(q, p)"),
    ("alc", "refute some[r](some[r](p)) <= some[r](p)"),
    ("alc", _TRANSITIVE + "some[r](some[r](p)) <= some[r](p)"),
]
_JUDGEMENTS = [
    "the(cup & on(the(table))) => {cup1}",
    '"the cup on the shelf" => {cup2}',
    "the(cup) => infelicitous",
    "those(on(the(table))) => {bowl, cup1}",
]

# The tests' own generator, on seeds that the tests do not use.
_RANDOM_LAWS = f"""
import json, sys
sys.path[:0] = {[str(ROOT), str(ROOT / "tests")]!r}
from random_claims import random_claims
from refasp.questions.claims.statements import Conjecture
from refasp.questions.claims.verdict import decided
claims = (claim for seed in range(1000, 1200) for claim in random_claims(seed))
print(json.dumps([decided(Conjecture(claim)).holds for claim in claims]))
"""


def figures(corpora: Path) -> Iterator[Figure]:
    slowest = max(_seconds_to_hold(*each) for each in _LAWS)
    yield Figure(f"`test`, the slowest of {len(_LAWS)} laws", slowest, "s", at_most=2)
    logics = "--logic", "genx", "--logic", scratch_file("russell.logic", _RUSSELL)
    run = refasp("compare", *logics, "--form", "the(red)", repeats=3, status=1)
    yield Figure("`compare --form`, with no domain", run.seconds, "s", at_most=2)
    judgements = "\n".join(["in kitchen", *islice(cycle(_JUDGEMENTS), 200)])
    seconds = _seconds_to_hold("natural", judgements)
    yield Figure("`test`, 200 judgements, of which 50 are in English", seconds, "s", at_most=3)
    yield Figure("`laws alc`", refasp("laws", "alc", repeats=3).seconds, "s", at_most=2)
    yield Figure("`laws natural`", refasp("laws", "natural").seconds, "s", at_most=60)
    run = refasp("scenes", "--relations", "r", "--up-to", 4, repeats=3)
    yield Figure("`scenes`, one relation on up to 4 objects", run.seconds, "s", at_most=2)
    yield from _random_laws()


def _seconds_to_hold(logic: str, claims: str) -> float:
    source = scratch_file("most.logic", logic) if logic == _MOST else logic
    return refasp("test", scratch_file("law.claims", claims), "--logic", source, repeats=3).seconds


def _random_laws() -> Iterator[Figure]:
    verdicts = json.loads(measure([sys.executable, "-c", _RANDOM_LAWS], keep=True).tail)
    proved, unknown = verdicts.count(True), verdicts.count(None)
    yield Figure("random laws in 200 random logics", len(verdicts), "")
    yield Figure("… proved", proved, "")
    yield Figure("… unknown", 100 * unknown / len(verdicts), "%", at_most=5)
    yield Figure("… unknown, of those not refuted", 100 * unknown / (proved + unknown), "%")
