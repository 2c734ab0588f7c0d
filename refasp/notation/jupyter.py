"""A form in a notebook. It does not know its logic, so only genx's can have their own notation."""

from refasp.logic.default import GENX
from refasp.logic.forms import Form
from refasp.logic.signature import Signature
from refasp.notation.latex import mathjax_italic
from refasp.notation.templated import Latex
from refasp.notation.words import Words
from refasp.support.names import shown


def mathjax(form: Form) -> str:
    signature = Signature(GENX)
    is_genx = any(signature.has_sort(form, sort) for sort in GENX.sorts)
    if is_genx and signature.canonical(form) == form:
        return Latex(Words(None), mathjax_italic).show(form)
    return _generic(form)


def _generic(form: Form) -> str:
    labels = [str(each) if isinstance(each, int) else shown(each) for each in form.label]
    text = mathjax_italic(form.op)
    if labels:
        text += f"[{', '.join(map(mathjax_italic, labels))}]"
    if form.children:
        text += f"({', '.join(map(_generic, form.children))})"
    return text
