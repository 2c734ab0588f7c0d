"""The printer of each notation, and those that are for programs."""

from collections.abc import Iterator
from typing import Literal

from refasp.core.domain.scene import Domain
from refasp.core.logic.default import GENX
from refasp.core.logic.forms import FormInLogic, Label
from refasp.core.logic.signature import parameters_of, split_label
from refasp.core.logic.syntax import Declaration, Logic
from refasp.core.notation import spf, term
from refasp.core.notation.latex import mathjax_italic
from refasp.core.notation.layout import Layout as Layout
from refasp.core.notation.layout import Position as Position
from refasp.core.notation.layout import Printer as Printer
from refasp.core.notation.layout import listed
from refasp.core.notation.manchester import Manchester
from refasp.core.notation.templated import Latex, Templated, Text
from refasp.core.notation.words import Words
from refasp.support.errors import InputError
from refasp.support.names import quoted

NOTATIONS = ("text", "ascii", "spf", "asp", "json", "latex")
MANCHESTER = "manchester"

_own_printers: dict[str, Templated] = {}


def printer(notation: str, domain: Domain | None = None, logic: Logic = GENX) -> Printer:
    """The printer of a notation. The domain decides where a bare value will do."""
    match notation:
        case "text":
            return Text(Words(domain, logic))
        case "ascii":
            return Templated(Words(domain, logic))
        case "latex":
            return Latex(Words(domain, logic))
        case "spf":
            return spf.Spf(logic)
        case "asp":
            return _Term(logic)
        case "json":
            return _Json(logic)
        case "manchester":
            return Manchester(domain, logic)
    choices = ", ".join([*NOTATIONS, MANCHESTER])
    raise InputError(f"there is no notation {notation!r}", f"choose from {choices}")


def own_printer(form: FormInLogic, notation: Literal["text", "mathjax"]) -> Printer:
    """The printer of a form's own logic and domain. The forms of one result share it."""
    last = _own_printers.get(notation)
    if last is None or last.logic is not form.logic or last.words.domain is not form.domain:
        words = Words(form.domain, form.logic)
        last = Text(words) if notation == "text" else Latex(words, mathjax_italic)
        _own_printers[notation] = last
    return last


def _labels(declaration: Declaration, label: Label) -> Iterator[int | str]:
    for parameter, part in split_label(parameters_of(declaration), label):
        yield from map(int if parameter.kind == "integer" else str, part)


class _Term(Printer):
    def _lay_out(self, declaration: Declaration, label: Label, position: Position) -> Layout:
        function, *arguments = term.function(declaration.name, self.logic)
        for name in _labels(declaration, label):
            arguments.append(term.spelt(name) if isinstance(name, str) else str(name))
        below = self._places(declaration)
        if not arguments and not below:
            return Layout((function,), (), ())
        return listed(f"{function}({_leading(arguments, below)}", ",", ")", below)


class _Json(Printer):
    def _lay_out(self, declaration: Declaration, label: Label, position: Position) -> Layout:
        names = (declaration.name, *_labels(declaration, label))
        members = [quoted(name) if isinstance(name, str) else str(name) for name in names]
        below = self._places(declaration)
        return listed(f"[{_leading(members, below)}", ",", "]", below)


def _leading(members: list[str], below: tuple[Position, ...]) -> str:
    """The start of a list, up to its first child if it has one."""
    return ",".join([*members, ""] if below else members)


class InJsonString(Printer):
    """Another printer's text, escaped to stand between the quotes of a JSON string."""

    def __init__(self, inner: Printer) -> None:
        super().__init__(inner.logic)
        self._inner = inner
        self.is_linear = inner.is_linear

    def alone(self, sort: str) -> Position:
        return self._inner.alone(sort)

    def _lay_out(self, declaration: Declaration, label: Label, position: Position) -> Layout:
        layout = self._inner.layout(declaration.name, label, position)
        return layout._replace(pieces=tuple(quoted(piece)[1:-1] for piece in layout.pieces))
