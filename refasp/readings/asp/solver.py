"""Running one of our own encodings on facts that have been validated."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from clingo import Control, Symbol

from refasp.core.domain.asp_facts import fact_lines
from refasp.core.logic.syntax import Logic
from refasp.core.notation.term import function, spelt
from refasp.core.problem import Problem
from refasp.support import files
from refasp.support.resources import ENCODINGS


def written_facts(problem: Problem) -> str:
    """The domain and what is left out, with the names that a user's own rules would write."""
    lines = [*fact_lines(problem.domain, spelt), *without_facts(problem.without, problem.logic)]
    return "\n".join([*lines, ""])


def without_facts(without: Iterable[str], logic: Logic) -> list[str]:
    return [f"without({function(op, logic)[-1]})." for op in sorted(without)]


def grounded(
    encoding: str, program: str, complexity: int, options: Sequence[str] = (), context: Any = None
) -> Control:
    """`context` has a method for each `@` function of the program."""
    control = Control(["--warn=none", "-c", f"m={complexity}", *options])
    control.add(encoding_text(encoding))
    control.add(program)
    control.ground([("base", [])], context)
    return control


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


def encoding_text(*names: str, left_out: Iterable[str] = ()) -> str:
    """Encodings with their includes in place, each once. clingo would seek those elsewhere."""
    done = set(left_out)

    def expanded(name: str) -> Iterator[str]:
        if name not in done:
            done.add(name)
            for line in _source(name).splitlines():
                yield from expanded(line.split('"')[1]) if line.startswith("#include") else [line]
            yield ""

    return "\n".join(line for name in names for line in expanded(name))


@cache
def _source(name: str) -> str:
    return files.read_bytes(str(ENCODINGS / name)).decode()
