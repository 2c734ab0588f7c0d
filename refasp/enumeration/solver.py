"""Running one of our own encodings on facts that have been validated."""

from collections.abc import Iterable, Iterator, Sequence

from clingo import Control, Symbol

from refasp.notation.term import FUNCTIONS
from refasp.support.resources import ENCODINGS


def without_facts(without: Iterable[str]) -> list[str]:
    return [f"without({FUNCTIONS.get(op, op)})." for op in sorted(without)]


def grounded(encoding: str, program: str, complexity: int, options: Sequence[str] = ()) -> Control:
    control = Control(["--warn=none", "-c", f"m={complexity}", *options])
    control.add(encoding_text(encoding))
    control.add(program)
    control.ground([("base", [])])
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


def encoding_text(name: str) -> str:
    """An encoding with its includes in place. clingo would seek them in the working directory."""
    lines = (ENCODINGS / name).read_text("utf-8").splitlines()
    return "\n".join(
        encoding_text(line.split('"')[1]) if line.startswith("#include") else line for line in lines
    )
