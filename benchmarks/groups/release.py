"""Each command's time as a multiple of the last release's, so that machines can be compared."""

import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median

from harness import ROOT, Figure, family_as_json, measure, refasp, scratch_file

_RELEASE = "d83d1f6"
_FORM = "the(red & cube)"


def figures(corpora: Path) -> Iterator[Figure]:
    release, scene = _checked_out(), f"{corpora / 'genx'}:135"
    page, certificate = scratch_file("page.html", ""), scratch_file("cubes.cert.json", "")
    for command in (
        ["examples"],
        ["convert", "cubes", "--to", "json"],
        ["eval", "cubes", _FORM],
        ["explain", "cubes", _FORM],
        ["count", "cubes", "-M", 6],
        ["sample", "cubes", "-M", 6, "-n", 5],
        ["enumerate", "cubes", "-M", 6],
        ["verify", "cubes", "-M", 6],
        ["shortest", "cubes"],
        ["equiv", _FORM, "the(cube & red)"],
        ["select", "cubes", "--algorithm", "incremental"],
        ["generate", "cubes", "--top", 5],
        ["say", "cubes", _FORM],
        ["parse", "cubes", "the red cube"],
    ):
        yield Figure(f"`{command[0]}`, cubes", _ratio(release, command, 31), "×", at_most=1.1)
    # These do more than they did: the one runs the checker, and the other has more sections.
    command = ["verify", "cubes", "-M", 6, "--certificate", certificate]
    yield Figure("`verify --certificate`, cubes", _ratio(release, command, 5), "×")
    yield Figure("`report`, cubes", _ratio(release, ["report", "cubes", "-o", page], 5), "×")
    large = ("enumerate", 11, 3), ("count", 20, 31), ("verify", 9, 3), ("verify", 14, 3)
    for name, bound, repeats in large:
        ratio = _ratio(release, [name, scene, "-M", bound], repeats)
        yield Figure(f"`{name} -M {bound}`, scene 135", ratio, "×", at_most=1.1)
    listing = refasp("enumerate", scene, "-M", 8, "--format", "json", keep=True)
    forms = scratch_file("forms.jsonl", listing.tail)
    ratio = _ratio(release, ["verify", scene, "-M", 8, "--forms", forms], 7)
    yield Figure("`verify --forms`, 22,367 forms in JSON", ratio, "×", at_most=1.1)
    ratio = _ratio(release, ["verify", corpora / "genx", "-M", 6, "--jobs", 2], 3)
    yield Figure("`verify -M 6 --jobs 2`, all 501 scenes", ratio, "×", at_most=1.1)
    for problem in ("Uncle", "Aunt"):
        command = ["shortest", family_as_json(corpora / "family", problem), "--search-limit", 600]
        before = measure([sys.executable, release, *command]).seconds
        yield Figure(f"`shortest`, Family's {problem}: the release", before, "s")
        speed = before / refasp(*command, repeats=5).seconds
        yield Figure("… and how many times as fast it is now", speed, "×", at_least=40)


def _checked_out() -> Path:
    """The release's script. Both trees are compiled, as they are once installed."""
    folder = scratch_file("release/archive.tar", "").parent
    subprocess.run(["git", "archive", "-o", folder / "archive.tar", _RELEASE], cwd=ROOT, check=True)
    subprocess.run(["tar", "xf", "archive.tar"], cwd=folder, check=True)
    packages = [tree / name for tree in (folder, ROOT) for name in ("refasp", "bin")]
    subprocess.run([sys.executable, "-m", "compileall", "-q", *packages], check=True)
    return folder / "bin" / "refasp"


def _ratio(release: Path, command: Sequence[object], repeats: int) -> float:
    """The two take turns, so that a busy moment slows both."""
    return median(
        refasp(*command).seconds / measure([sys.executable, release, *command]).seconds
        for _ in range(repeats)
    )
