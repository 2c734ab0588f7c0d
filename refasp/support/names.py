"""Names of objects, attributes, values and relations, and how they are quoted."""

import json
import re
import unicodedata
from collections.abc import Iterable

NUMERAL = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,4})?")

_PLAIN = re.compile(r"\w+(?:[-.]\w+)*")
_DIGITS = re.compile(r"([0-9]+)")
_SURROGATE = re.compile("[\ud800-\udfff]")
# `m` is the encodings' constant, which clingo would replace with a number.
_ASP_BARE = re.compile(r"(?!(?:not|m)\Z)[a-z][A-Za-z0-9_]*|0|[1-9][0-9]{0,8}")


def normal(name: str) -> str:
    """One spelling for an accented name, however it was typed."""
    return unicodedata.normalize("NFC", name)


def visible(name: str) -> str:
    """The name without zero-width spaces, soft hyphens and other marks that do not print."""
    if name.isascii():
        return name
    return "".join(char for char in name if unicodedata.category(char) != "Cf")


def is_text(name: str) -> bool:
    """False for the broken strings that a JSON escape or a stray byte can make."""
    return not _SURROGATE.search(name)


def natural_key(name: str) -> str:
    """A sort key that puts o2 before o10. It is a string, since those compare fastest.

    Before each run of digits goes a NUL, which sorts before any text, and then the run's length.
    """
    parts = _DIGITS.split(name.replace("\0", "\0~"))
    for index in range(1, len(parts), 2):
        parts[index] = f"\0{len(parts[index]):09}{parts[index]}"
    return "".join(parts)


def quoted(name: str) -> str:
    """A JSON string that fits on one line and hides no character."""
    text = json.dumps(name, ensure_ascii=False)
    if text.isprintable():
        return text
    return "".join(char if _prints(char) else json.dumps(char)[1:-1] for char in text)


def printable(name: str) -> str:
    """The name as it is, unless that would break a line or hide a character."""
    return name if all(map(_prints, name)) else quoted(name)


def _prints(char: str) -> bool:
    """Spaces of any width and the joiners are part of how a name is written."""
    return char.isprintable() or unicodedata.category(char) == "Zs" or char in "\u200c\u200d"


def shown(name: str) -> str:
    """The name as forms and messages write it: bare if it is one word."""
    return name if _PLAIN.fullmatch(name) and not name.startswith(("λ", "ι", "𝒜")) else quoted(name)


def braces(names: Iterable[str]) -> str:
    return "{" + ", ".join(map(shown, sorted(names, key=natural_key))) + "}"


def asp_name(name: str) -> str:
    """The name as a clingo constant or number where it is one, or else as a string."""
    return name if _ASP_BARE.fullmatch(name) else asp_string(name)


def asp_string(name: str) -> str:
    escaped = name.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return f'"{escaped}"'
