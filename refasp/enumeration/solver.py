"""Running one of our own encodings on facts that have been validated."""

from collections.abc import Iterable, Sequence

from clingo import Control

from refasp.notation.term import FUNCTIONS
from refasp.resources import ENCODINGS


def without_facts(without: Iterable[str]) -> list[str]:
    return [f"without({FUNCTIONS.get(op, op)})." for op in sorted(without)]


def grounded(encoding: str, program: str, complexity: int, options: Sequence[str] = ()) -> Control:
    control = Control(["--warn=none", "-c", f"m={complexity}", *options])
    control.add(encoding_text(encoding))
    control.add(program)
    control.ground([("base", [])])
    return control


def encoding_text(name: str) -> str:
    """An encoding with its includes in place. clingo would seek them in the working directory."""
    lines = (ENCODINGS / name).read_text("utf-8").splitlines()
    return "\n".join(
        encoding_text(line.split('"')[1]) if line.startswith("#include") else line for line in lines
    )
