"""Finding the words that a small misspelling may stand for."""

import re
import unicodedata
from collections.abc import Collection

_LONGEST = 30


def corrections(word: str, known: Collection[str]) -> list[str]:
    """The known words that `word` most nearly misspells. The shorter it is, the less may differ."""
    if not word.isalpha() or not 3 <= len(word) <= _LONGEST:
        return []
    if unaccented := sorted(other for other in known if _bare(other) == _bare(word)):
        return unaccented
    from rapidfuzz.distance import OSA

    allowed = 2 if len(word) >= 8 else 1
    distances = {
        other: OSA.distance(word, other)
        for other in known
        if abs(len(other) - len(word)) <= allowed and other.isalpha() and _may_slip(word, other)
    }
    least = min(distances.values(), default=allowed + 1)
    return sorted(other for other in distances if distances[other] == least <= allowed)


def halves(word: str, known: Collection[str]) -> tuple[str, ...]:
    """Two known words that were typed with no space, if there is just one way to part them."""
    cuts = range(3, min(len(word), _LONGEST) - 2)
    pairs = [
        (word[:cut], word[cut:]) for cut in cuts if word[:cut] in known and word[cut:] in known
    ]
    return pairs[0] if len(pairs) == 1 else ()


def amount(word: str, known: Collection[str]) -> tuple[str, ...]:
    """A number with its unit, as in 500g, or in thousands, as in 60k."""
    match = re.fullmatch(r"([0-9]+)([a-z]+)", word)
    if match and match[2] in known:
        return match[1], match[2]
    return (f"{match[1]}000",) if match and match[2] == "k" else ()


def _is_denial(word: str) -> bool:
    return word.endswith("less") or word.startswith(("un", "non"))


def _bare(word: str) -> str:
    if word.isascii():
        return word
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))


def _may_slip(word: str, other: str) -> bool:
    """A new first letter, or a new letter in a short word, often gives a real word: tube, cute."""
    if sorted(word) == sorted(other):
        return True
    if _is_denial(word) != _is_denial(other):
        return False
    if word[0] != other[0]:
        return len(word) > 4 and word == other[1:]
    return len(word) > 4 or len(word) != len(other)
