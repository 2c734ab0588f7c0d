"""A form in a notebook. It does not know its logic, so only genx's can have their own notation."""

from collections.abc import Callable

from refasp.core.logic.default import GENX
from refasp.core.logic.forms import Form
from refasp.core.logic.signature import Signature
from refasp.core.notation.latex import mathjax_italic
from refasp.core.notation.templated import Latex, Text
from refasp.core.notation.words import Words
from refasp.support.names import shown


def mathjax(form: Form) -> str:
    if _is_genx(form):
        return Latex(Words(None), mathjax_italic).show(form)
    return _generic(form, mathjax_italic)


def plain(form: Form) -> str:
    return Text(Words(None)).show(form) if _is_genx(form) else _generic(form, str)


def _is_genx(form: Form) -> bool:
    signature = Signature(GENX)
    has_sort = any(signature.has_sort(form, sort) for sort in GENX.sorts)
    return has_sort and signature.canonical(form) == form


def _generic(form: Form, spell: Callable[[str], str]) -> str:
    labels = [str(each) if isinstance(each, int) else shown(each) for each in form.label]
    text = spell(form.op)
    if labels:
        text += f"[{', '.join(map(spell, labels))}]"
    if form.children:
        text += f"({', '.join(_generic(child, spell) for child in form.children)})"
    return text
