"""Splitting a sentence into words."""

import re
import unicodedata
from collections.abc import Collection
from typing import TypeAlias

Phrase: TypeAlias = tuple[str, ...]

_TOKEN = re.compile(
    r"""
    -and-                            # red-and-white
    | (?<![\w-])-\d+(?:\.\d+)?       # -3
    | \d+\.\d+
    | (?<![\w!])!\w+ | !=            # "not", as programmers write it
    | \b[^\W\d_]-(?![\w-])           # the grade A-
    | (?<!\S)'s(?!\S)                # a possessive by itself
    | [^\W_]+(?:'[^\W_]+)*
    | [^\s\w]
    """,
    re.VERBOSE,
)
_COMMAS = re.compile(r"[,;][\s,;]*[,;]")
_THOUSANDS = re.compile(r"(?<![\w.,])[1-9]\d{0,2}(?:,\d{3})+(?![\w]|,\d)")
# Any other symbol is a word, and so is reported instead of being lost.
_SILENT = frozenset(".!?:\"'`“”‘„«»*•-‐–—…\u200b\u00ad\ufeff")
_AUXILIARIES = ("is", "are", "was", "were", "do", "does", "did")
_SAME: dict[str, Phrase] = {";": (",",), "&": ("and",), "[": ("(",), "]": (")",)}
_SAME |= {f"{word}thing": (word, "thing") for word in ("every", "any", "some")}
_SAME |= {
    a + b: (a, "not")
    for a in ("is", "are", "was", "were", "do", "does", "did")
    for b in ("n't", "nt")
}
_SAME |= {"hasn't": ("does", "not", "have"), "haven't": ("do", "not", "have"), "can't": ("cannot",)}
_SAME |= {"eldest": ("oldest",)}
_SAME |= {f"color{end}": (f"colour{end}",) for end in ("", "s", "ed")}
_SAME |= {f"gray{end}": (f"grey{end}",) for end in ("", "s", "ish")}
_SAME |= {f"{word}'s": (word, "is") for word in ("that", "it", "who", "what", "which")}


def tokens(text: str, exact: Collection[str] = ()) -> Phrase:
    """The words in lower case and one spelling. Commas, slashes and brackets are words too.

    Each string in `exact` is one word as it stands.
    """
    present = sorted((each for each in exact if each in text), key=lambda each: (-len(each), each))
    pieces = re.split(f"({'|'.join(map(re.escape, present))})", text) if present else [text]
    return tuple(
        word
        for index, piece in enumerate(pieces)
        for word in ((piece,) if index % 2 else _split(piece))
    )


def as_typed(words: str, sentence: str) -> str:
    """Some words of a sentence, with its own spellings in place of those that `tokens` gave."""
    for typed in _TOKEN.findall(sentence.casefold()):
        if typed.isalpha() and typed in _SAME:
            words = re.sub(rf"\b{' '.join(_SAME[typed])}\b", typed, words)
    return words


def _split(text: str) -> list[str]:
    plain = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    plain = _THOUSANDS.sub(lambda match: match[0].replace(",", ""), _COMMAS.sub(",", plain))
    found = (token for token in _TOKEN.findall(plain) if token not in _SILENT)
    return [word for token in found for word in _SAME.get(token) or _with_possessive(token)]


def _with_possessive(token: str) -> Phrase:
    return (token.removesuffix("'s"), "'s") if token[1:].endswith("'s") else (token,)
