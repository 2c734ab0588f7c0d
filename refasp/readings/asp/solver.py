"""Running one of our own encodings on facts that have been validated."""

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from clingo import Control, Symbol

from refasp.core.notation.term import FUNCTIONS
from refasp.support.names import asp_name
from refasp.support.resources import ENCODINGS

# Our own facts have been checked, and define nothing but the scene.
_ONLY_FOR_PLAIN_CLINGO = frozenset({"clashes.lp"})


def without_facts(without: Iterable[str]) -> list[str]:
    return [f"without({FUNCTIONS.get(op) or asp_name(op)})." for op in sorted(without)]


def grounded(
    encoding: str, program: str, complexity: int, options: Sequence[str] = (), context: Any = None
) -> Control:
    """`context` has a method for each `@` function of the program."""
    control = Control(["--warn=none", "-c", f"m={complexity}", *options])
    control.add(encoding_text(encoding))
    control.add(program)
    control.ground([("base", [])], context)
    return control


def first_answer(control: Control) -> Sequence[Symbol] | None:
    return next(answers(control), None)


def answers(control: Control) -> Iterator[Sequence[Symbol]]:
    """The shown atoms of each answer set. Python's signal handlers run during the search."""
    with control.solve(yield_=True, async_=True) as handle:
        while True:
            handle.resume()
            while not handle.wait(0.05):
                pass
            if not (model := handle.model()):
                return
            yield model.symbols(shown=True)


def encoding_text(name: str, left_out: Container[str] = _ONLY_FOR_PLAIN_CLINGO) -> str:
    """An encoding with its includes in place. clingo would seek them in the working directory."""
    lines = []
    for line in _source(name).splitlines():
        if not line.startswith("#include"):
            lines.append(line)
        elif (included := line.split('"')[1]) not in left_out:
            lines.append(encoding_text(included, left_out))
    return "\n".join(lines)


@cache
def _source(name: str) -> str:
    return (ENCODINGS / name).read_text("utf-8")
