"""Any text as LaTeX that pdflatex sets with its standard fonts and amssymb."""

import re
import unicodedata
from functools import cache

_TEXT = {char: f"\\{char}" for char in "#$%&_{}"} | {
    "\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}",
    "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': r'\texttt{"}',
    # After the \\ that ends a row, these would be read as its arguments.
    "[": "{[}", "]": "{]}", "*": "{*}",
    "`": "{`}", "–": "--", "—": "---", "…": r"\dots{}", "“": "``", "”": "''", "‘": "`", "’": "'",
    "ß": r"\ss{}", "æ": r"\ae{}", "Æ": r"\AE{}", "œ": r"\oe{}", "Œ": r"\OE{}", "ø": r"\o{}",
    "Ø": r"\O{}", "ł": r"\l{}", "Ł": r"\L{}", "ı": r"\i{}",
}  # fmt: skip
_SIGNS = {
    "¬": r"\lnot", "∧": r"\land", "∨": r"\lor", "⊕": r"\oplus", "⊻": r"\veebar",
    "→": r"\to", "←": r"\leftarrow", "↔": r"\leftrightarrow", "⇒": r"\Rightarrow",
    "⇔": r"\Leftrightarrow", "↑": r"\uparrow", "↓": r"\downarrow", "∀": r"\forall",
    "∃": r"\exists", "∄": r"\nexists", "⊤": r"\top", "⊥": r"\bot", "⊢": r"\vdash",
    "⊨": r"\models", "□": r"\Box", "◇": r"\Diamond", "◊": r"\Diamond", "∪": r"\cup",
    "∩": r"\cap", "∖": r"\setminus", "△": r"\triangle", "⊓": r"\sqcap", "⊔": r"\sqcup",
    "⊑": r"\sqsubseteq", "⊆": r"\subseteq", "⊂": r"\subset", "⊇": r"\supseteq",
    "⊃": r"\supset", "∈": r"\in", "∉": r"\notin", "∅": r"\emptyset", "≤": r"\leq",
    "≥": r"\geq", "≠": r"\neq", "≡": r"\equiv", "≈": r"\approx", "∘": r"\circ", "×": r"\times",
    "·": r"\cdot", "±": r"\pm", "−": "-", "∞": r"\infty", "⟨": r"\langle", "⟩": r"\rangle",
    "⁻": "^-", "⁺": "^+", "¹": "^1", "²": "^2", "³": "^3", "°": r"^\circ", "𝒜": r"\mathcal{A}",
}  # fmt: skip
_GREEK = dict(zip(
    "αβγδεζηθικλμνξοπρςστυφχψωΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ",
    r"""\alpha \beta \gamma \delta \varepsilon \zeta \eta \theta \iota \kappa \lambda \mu \nu \xi
    o \pi \rho \varsigma \sigma \tau \upsilon \varphi \chi \psi \omega A B \Gamma \Delta E Z H
    \Theta I K \Lambda M N \Xi O \Pi P \Sigma T \Upsilon \Phi X \Psi \Omega""".split(),  # noqa: SIM905
    strict=True,
))  # fmt: skip
_MATH = _SIGNS | _GREEK
_ACCENTS = {
    "\u0300": "`", "\u0301": "'", "\u0302": "^", "\u0303": "~", "\u0304": "=", "\u0306": "u",
    "\u0307": ".", "\u0308": '"', "\u030a": "r", "\u030b": "H", "\u030c": "v", "\u0323": "d",
    "\u0327": "c",
}  # fmt: skip
# TeX would join these pairs into a dash or a quotation mark.
_LIGATURE = re.compile(r"(?<=-)(?=-)|(?<=')(?=')")


def latex_text(text: str) -> str:
    """A character that the fonts lack is shown by its number, as in <U+732B>."""
    pieces = _LIGATURE.split(unicodedata.normalize("NFC", text))
    return "{}".join("".join(map(_character, piece)) for piece in pieces)


@cache
def _character(char: str) -> str:
    if char in _TEXT:
        return _TEXT[char]
    if char in _MATH:
        return f"${_MATH[char]}$"
    if char.isascii() and char.isprintable():
        return char
    decomposed = unicodedata.normalize("NFD", char)
    letter, marks = decomposed[0], decomposed[1:]
    if marks in _ACCENTS and letter.isalpha() and letter.isascii():
        return f"\\{_ACCENTS[marks]}{{{letter}}}"
    return rf"\textless{{}}U+{ord(char):04X}\textgreater{{}}"
