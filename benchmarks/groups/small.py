"""Commands on a small example, whose time is mostly start-up."""

from collections.abc import Iterator
from pathlib import Path

from harness import Figure, refasp

_FORM = "the(red & cube)"
_COMMANDS: list[list[object]] = [
    ["convert", "cubes", "--to", "json"],
    ["eval", "cubes", _FORM],
    ["explain", "cubes", _FORM],
    ["count", "cubes", "-M", 6],
    ["sample", "cubes", "-M", 6, "-n", 5],
    ["enumerate", "cubes", "-M", 6],
    ["verify", "cubes", "-M", 6],
    ["shortest", "cubes"],
    ["fit", "cubes"],
    ["atlas", "cubes"],
    ["learn", "cubes", "-M", 6],
    ["equiv", _FORM, "the(cube & red)"],
    ["select", "cubes", "--algorithm", "incremental"],
    ["generate", "cubes", "--top", 5],
    ["say", "cubes", _FORM],
    ["parse", "cubes", "the red cube"],
]


def figures(corpora: Path) -> Iterator[Figure]:
    for command in _COMMANDS:
        yield Figure(f"`{command[0]}`", refasp(*command, repeats=7).seconds, "s", at_most=0.5)
