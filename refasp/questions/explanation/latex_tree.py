"""A form's trace as a tree for LaTeX's package `forest`."""

from collections.abc import Callable, Iterator

from refasp.core.logic.forms import Node
from refasp.core.logic.signature import parameters_of, split_label
from refasp.core.logic.syntax import Variadic
from refasp.core.notation.templated import Latex
from refasp.core.notation.templates import Gap, Slot, Variable
from refasp.core.notation.words import Words
from refasp.questions.explanation import parts
from refasp.questions.explanation.parts import Part
from refasp.readings.evaluator.evaluation import Trace
from refasp.readings.evaluator.evaluator import Evaluator
from refasp.support.latex import latex_text

_OPENING = [r"% needs \usepackage{amssymb,forest}", r"\begin{forest}", "for tree={align=center}"]


def forest_lines(
    written: Node, trace: Trace, evaluator: Evaluator, value_text: Callable[[Trace], str]
) -> list[str]:
    """Each node has its operator and its type, and under them its value."""
    latex = Latex(Words(evaluator.domain, evaluator.logic))

    def lines(part: Part, traced: Trace, indent: str) -> Iterator[str]:
        head = _declared_head(part, latex) or latex_text(traced.node)
        value = latex_text(value_text(traced))
        node = rf"{indent}[{{{head} : {latex_text(traced.type)}\\ {{\footnotesize {value}}}}}"
        yield node if traced.children else f"{node}]"
        for child in zip(parts.children(part, evaluator), traced.children, strict=True):
            yield from lines(*child, f"{indent}  ")
        if traced.children:
            yield f"{indent}]"

    return [*_OPENING, *lines(parts.whole(written, evaluator), trace, ""), r"\end{forest}"]


def _declared_head(part: Part, latex: Latex) -> str | None:
    """The operator's own LaTeX template, with a dot for each argument, if it binds no variable."""
    declaration = part.declaration
    if declaration is None or declaration.templates.latex is None:
        return None
    if isinstance(declaration, Variadic):
        return f"${declaration.templates.latex}$"
    labels = list(split_label(parameters_of(declaration), part.node.label))
    pieces = []
    for item in latex.template(declaration, part.sort):
        match item:
            case Variable():
                return None
            case Gap():
                pieces.append(r"{\cdot}")
            case Slot():
                pieces.append(latex.spelt(*labels[item.parameter]))
            case _:
                pieces.append(item)
    return f"${''.join(pieces)}$"
