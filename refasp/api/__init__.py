"""A function for each command. Import them from `refasp`."""

from typing import Any

from refasp.support import notebook


def _latex(form: Any) -> str:
    from refasp.core.notation.printers import own_printer

    return f"${own_printer(form, 'mathjax').show(form)}$"


def _text(form: Any) -> str:
    from refasp.core.notation.printers import own_printer

    return own_printer(form, "text").show(form)


def _svg(domain: Any) -> str:
    from refasp.report.drawing import svg

    return svg(domain)


notebook.RENDERERS.update({"text/latex": _latex, "text/plain": _text, "image/svg+xml": _svg})
