"""The main jobs' times as multiples of the last release's, so that machines can be compared."""

import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median

from harness import ROOT, Figure, family_as_json, measure, refasp, scratch_file

_RELEASE = "895a112"
_SLOWEST = 1.2


def figures(corpora: Path) -> Iterator[Figure]:
    release, scene = _checked_out(), f"{corpora / 'genx'}:135"
    uncle, ontology = family_as_json(corpora / "family", "Uncle"), corpora / "lymphography"
    labels = "--target-file", ontology / "pos.txt", "--distractors-file", ontology / "neg.txt"
    lymphography = ontology / "lymphography.owl", *labels, "--logic", "alc"
    jobs: list[tuple[str, list[object], int]] = [
        ("`enumerate -M 11`, scene 135", ["enumerate", scene, "-M", 11], 0),
        ("`count -M 20`, 18 classes", ["count", _table(18), "--target", "o0", "-M", 20], 0),
        ("`verify -M 14`, scene 135", ["verify", scene, "-M", 14], 0),
        ("`shortest --all`, Family's Uncle", ["shortest", uncle, "--all"], 0),
        ("`shortest -M 14`, lymphography", ["shortest", *lymphography, "-M", 14], 1),
    ]
    for what, command, status in jobs:
        yield Figure(what, _ratio(release, command, 3, status), "×", at_most=_SLOWEST)
    # Here most of the time is start-up, for which the target is in the group `small`.
    yield Figure("`count -M 20`, scene 135", _ratio(release, ["count", scene, "-M", 20], 9), "×")


def _table(rows: int) -> Path:
    lines = (f"o{n},r{n // 4},c{n % 4}" for n in range(rows))
    return scratch_file("grid.csv", "\n".join(["id,row,column", *lines]))


def _checked_out() -> Path:
    """The release's script. Both trees are compiled, as they are once installed."""
    folder = scratch_file("release/archive.tar", "").parent
    subprocess.run(["git", "archive", "-o", folder / "archive.tar", _RELEASE], cwd=ROOT, check=True)
    subprocess.run(["tar", "xf", "archive.tar"], cwd=folder, check=True)
    subprocess.run([sys.executable, "-m", "compileall", "-q", folder], check=True)
    return folder / "bin" / "refasp"


def _ratio(release: Path, command: Sequence[object], repeats: int, status: int = 0) -> float:
    """The two take turns, so that a busy moment slows both."""
    return median(
        refasp(*command, status=status).seconds
        / measure([sys.executable, release, *command], status).seconds
        for _ in range(repeats)
    )
