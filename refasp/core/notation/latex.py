"""Any name as LaTeX text that compiles, with no package."""

import unicodedata
from itertools import groupby

_GREEK_LETTERS = {
    "α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "ε": "varepsilon", "ζ": "zeta",
    "η": "eta", "θ": "theta", "ι": "iota", "κ": "kappa", "λ": "lambda", "μ": "mu", "ν": "nu",
    "ξ": "xi", "π": "pi", "ρ": "rho", "σ": "sigma", "ς": "varsigma", "τ": "tau", "υ": "upsilon",
    "φ": "varphi", "χ": "chi", "ψ": "psi", "ω": "omega", "Γ": "Gamma", "Δ": "Delta",
    "Θ": "Theta", "Λ": "Lambda", "Ξ": "Xi", "Π": "Pi", "Σ": "Sigma", "Υ": "Upsilon", "Φ": "Phi",
    "Ψ": "Psi", "Ω": "Omega",
}  # fmt: skip
_SPECIALS = str.maketrans(
    {char: f"\\{char}" for char in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
)
_GREEK = str.maketrans({char: rf"\ensuremath{{\{name}}}" for char, name in _GREEK_LETTERS.items()})
# What pdfLaTeX sets in its default font encoding: these, and the Latin letters with these accents.
_SIGNS = frozenset("ßæÆœŒøØłŁı¡¿£§¶©®°±²³µ·¼½¾×÷–—‘’“”…€™")
_ACCENTS = frozenset("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327")
_END_OF_LATIN = "\u0180"


def italic(name: str) -> str:
    return rf"\textit{{{_escaped(name)}}}"


def mathjax_italic(name: str) -> str:
    """For a browser, which has every script and none of TeX's conditionals."""
    return rf"\textit{{{name.translate(_SPECIALS)}}}"


def _escaped(name: str) -> str:
    runs = []
    for is_settable, chars in groupby(name, _is_settable):
        run = "".join(chars)
        runs.append(run.translate(_SPECIALS).translate(_GREEK) if is_settable else _guarded(run))
    return "".join(runs)


def _is_settable(char: str) -> bool:
    if char.isascii() or char in _SIGNS or char in _GREEK_LETTERS:
        return True
    accents = unicodedata.normalize("NFD", char)[1:]
    return char < _END_OF_LATIN and len(accents) == 1 and accents[0] in _ACCENTS


def _guarded(run: str) -> str:
    """XeTeX and LuaTeX, which alone define \\Uchar, get the letters, and pdfTeX their numbers."""
    numbers = "".join(f"[U+{ord(char):04X}]" for char in run)
    return rf"\ifdefined\Uchar {run}\else{numbers}\fi{{}}"
