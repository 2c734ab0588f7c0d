"""Listing, counting and evaluating, against generate-and-filter."""

import shlex
import sys
from collections.abc import Iterator
from pathlib import Path

from harness import ROOT, Figure, measure, refasp, scratch_file

# The plain definitions that the tests use as their oracle, as a process of their own.
_BASELINE = f"""
import json, sys
sys.path.insert(0, {str(ROOT / "tests")!r})
import naive
for forms in naive.referring(json.load(open(sys.argv[1])), 7).values():
    for form in forms:
        print(form)
"""


def _against_cat(scene: str) -> Iterator[Figure]:
    """Both write into a pipe that `cat` reads. The file, of 1.4 GB, is in the page cache."""

    def seconds(command: str) -> float:
        piped = ["bash", "-o", "pipefail", "-c", f"{command} | cat > /dev/null"]
        return sorted(measure(piped).seconds for _ in range(5))[2]

    listing = shlex.join([sys.executable, str(ROOT / "bin" / "refasp"), "enumerate", scene, "-M11"])
    path = scratch_file("135.txt", "")
    measure(["bash", "-c", f"{listing} > {shlex.quote(str(path))} && sync"])
    cat, ours = seconds(shlex.join(["cat", str(path)])), seconds(listing)
    path.unlink()
    yield Figure("… into a pipe", ours, "s")
    yield Figure("… against `cat` of the same 1.4 GB", ours / cat, "×", at_most=4)


def _three_arguments() -> Figure:
    """The forest engine would try this operator on every three values, and run out of memory."""
    operator = "op if(A: c, B: c, C: c) : c = { x | (A(x) -> B(x)) & (A(x) | C(x)) }."
    logic = scratch_file("if.logic", f"extends alc. {operator}")
    rows = (f"o{n},r{n // 4},c{n % 4}" for n in range(16))
    table = scratch_file("grid.csv", "\n".join(["id,row,column", *rows]))
    listing = refasp("enumerate", table, "--target", "o0,o5", "-M", 9, "--logic", logic)
    return Figure("three arguments, 16 classes, M = 9", listing.seconds, "s", at_most=5)


def figures(corpora: Path) -> Iterator[Figure]:
    scene = f"{corpora / 'genx'}:135"
    document = scratch_file("135.json", refasp("convert", scene, "--to", "json").tail)
    baseline = measure([sys.executable, "-c", _BASELINE, document]).rate
    yield Figure("generate-and-filter, scene 135, M = 7", baseline, "forms/s")

    text = refasp("enumerate", scene, "-M", 11, repeats=3)
    assert text.lines == 15_755_978
    yield Figure("`forest`, M = 11", text.rate, "forms/s")
    yield Figure("… against the baseline", text.rate / baseline, "×", at_least=5000)
    yield Figure("… peak memory", text.megabytes, "MB", at_most=500)
    yield Figure("… first form", text.first, "s", at_most=1)
    yield from _against_cat(scene)
    as_json = refasp("enumerate", scene, "-M", 11, "--format", "json", repeats=3)
    yield Figure("… JSON against text", as_json.rate / text.rate, "×", at_least=1 / 3)

    models = refasp("enumerate", scene, "-M", 9, "--engine", "models")
    yield Figure("`models`, M = 9", models.rate, "forms/s")
    yield Figure("… against the baseline", models.rate / baseline, "×", at_least=20)

    irredundant = refasp("enumerate", scene, "-M", 9, "--irredundant")
    yield Figure("`--irredundant`, M = 9", irredundant.seconds, "s")
    yield _three_arguments()

    count = refasp("count", f"{corpora / 'genx'}:122", "-M", 20, repeats=3)
    yield Figure("`count -M 20`, scene 122", count.seconds, "s", at_most=2)
    evaluation = refasp("eval", scene, "every(object)", repeats=5, status=1)
    yield Figure("`eval`, scene 135", evaluation.seconds, "s", at_most=0.5)
    yield Figure("`verify -M 9`, scene 135", refasp("verify", scene, "-M", 9).seconds, "s")
    corpus = refasp("verify", corpora / "genx", "-M", 6, "--jobs", 2)
    yield Figure("`verify -M 6 --jobs 2`, all 501 scenes", corpus.seconds, "s")
