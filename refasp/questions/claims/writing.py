"""One claim or assumption as it is written, before its forms are read in any logic.

Each form keeps its columns: what stood before it on the line is replaced by spaces.
"""

import json
import re
from dataclasses import dataclass
from typing import TypeAlias

from refasp.core.domain.scene import Point
from refasp.core.logic import syntax
from refasp.core.logic.source.formulas import read_formula
from refasp.core.notation.syntax import STRING
from refasp.questions.claims.statements import Mode
from refasp.support.errors import InputError, Place, caret, suggestion
from refasp.support.names import normal

JUDGEMENTS = ("true", "false", "felicitous", "infelicitous", "refers")

_EQUATIONS = ("≡", "==", "<=>", "<->", "↔", " equiv ", " EquivalentTo ")
# A logic may print its own operators as arrows, so a sign counts only if no earlier row has one.
_SIGNS = (
    ("⊑", "⊆", "⊨", "≡"),
    ("<=", "==", "=>", "<=>"),
    ("->", "→", "<->", "↔", " entails ", " SubClassOf ", " equiv ", " EquivalentTo "),
)
_ANY_SIGN = "|".join(map(re.escape, sorted(sum(_SIGNS, ()), key=len, reverse=True)))
_SIGN = re.compile(rf"{STRING}|(?P<sign>{_ANY_SIGN})")
_FORMULA_WORD = re.compile(r"\b(?:forall|exists)\b|[∀∃]\s*\w+\s*[:,]|#")
_NAME = rf'(?:{STRING}|[^\s,(){{}}"])+'
_POINT = rf"\(\s*({_NAME})\s*,\s*({_NAME})\s*\)|({_NAME})"
_SET = re.compile(rf"\{{\s*(?:(?:{_POINT})\s*(?:,\s*(?:{_POINT})\s*)*)?\}}")

# One of JUDGEMENTS, or the points of a value.
Expected: TypeAlias = str | frozenset[Point]


@dataclass(frozen=True)
class WrittenInclusion:
    left: str
    right: str
    is_equation: bool
    mode: Mode = "values"

    @property
    def forms(self) -> tuple[str, ...]:
        return self.left, self.right


@dataclass(frozen=True)
class WrittenJudgement:
    form: str
    expected: Expected

    @property
    def forms(self) -> tuple[str, ...]:
        return (self.form,)


WrittenClaim: TypeAlias = WrittenInclusion | WrittenJudgement
WrittenAssumption: TypeAlias = WrittenInclusion | syntax.Formula


def without_comment(line: str) -> str:
    """A quote that is never closed is left for the reader of forms to point at."""
    kept = re.match(rf'(?:{STRING}|[^%"])*+(?:".*)?', line)
    assert kept
    return kept[0].rstrip()


def tidied(line: str) -> str:
    """The line with single spaces, outside quotes."""
    return re.sub(rf"({STRING})|\s+", lambda match: match[1] or " ", line.strip())


def after_keyword(keyword: str, line: str) -> str | None:
    """The rest of the line, if it begins with the keyword and that is not a word of a form."""
    found = re.match(rf"\s*{keyword}\s+(?![\s&|+<=∧∨⊓⊔∪∖⊑⊆⊨≡]|- )(?=.)", line)
    return _padded(line, found.end()) if found else None


def has_sign(line: str) -> bool:
    return any(match["sign"] in (*_SIGNS[0], *_SIGNS[1]) for match in _SIGN.finditer(line))


def read_claim(line: str, place: Place) -> WrittenClaim:
    mode, line = _mode(line)
    sign = _only_sign(line, "A <= B, A == B, FORM => VALUE, `in DOMAIN` or `assume FORMULA`", place)
    if sign[0] != "=>":
        return _inclusion(line, sign, mode)
    if mode != "values":
        remedy = "leave it out, or write A <= B"
        raise _error(f"`{mode}` does not go with a judgement", remedy, line, sign.start(), place)
    return WrittenJudgement(line[: sign.start()], read_expected(_padded(line, sign.end()), place))


def read_assumption(line: str, place: Place) -> WrittenAssumption:
    """What can be read as a closed formula is one, and anything else an inclusion."""
    line = line.rstrip().removesuffix(".")
    try:
        return read_formula(line, place, is_closed=True).body
    except InputError:
        if _FORMULA_WORD.search(re.sub(STRING, "", line)):
            raise
        if not has_sign(line) and re.search(r"\(\s*\w+\s*,\s*\w+\s*\)", line):
            raise
        if not any(match["sign"] for match in _SIGN.finditer(line)) and "(x)" in line:
            raise
    mode, line = _mode(line)
    sign = _only_sign(line, "a closed formula, A <= B if every A is a B, or A == B", place)
    return _inclusion(line, sign, mode)


def read_expected(text: str, place: Place) -> Expected:
    word = text.strip()
    if word.lower() in JUDGEMENTS:  # a spreadsheet writes TRUE
        return word.lower()
    if not _SET.fullmatch(word):
        otherwise = f"write a set such as {{a, b}}, or one of {', '.join(JUDGEMENTS)}"
        remedy, index = suggestion(word, JUDGEMENTS, otherwise), len(text) - len(text.lstrip())
        raise _error("this is no judgement", remedy, text, index, place)
    points = re.findall(_POINT, word[1:-1])
    return frozenset(_name(one) if one else (_name(x), _name(y)) for x, y, one in points)


def unquoted(text: str) -> str | None:
    """What is between the quotes, if the text is wholly in them."""
    return _unescaped(text.strip()) if re.fullmatch(STRING, text.strip()) else None


def _name(written: str) -> str:
    return normal(re.sub(STRING, lambda match: _unescaped(match[0]), written))


def _unescaped(string: str) -> str:
    """A backslash that begins no escape of JSON's stands for itself, as in a path on Windows."""
    try:
        return str(json.loads(string, strict=False))
    except ValueError:
        return string[1:-1]


def _mode(line: str) -> tuple[Mode, str]:
    modes: tuple[Mode, ...] = ("strawson", "strict")
    for mode in modes:
        if rest := after_keyword(mode, line):
            return mode, rest
    return "values", line


def _only_sign(line: str, shapes: str, place: Place) -> re.Match[str]:
    matches = list(_SIGN.finditer(line))
    by_row = ([match for match in matches if match["sign"] in row] for row in _SIGNS)
    signs = next(filter(None, by_row), [])
    if len(signs) > 1:
        signs = [sign for sign in signs if not _is_bracketed(line, sign.start())] or signs
    if len(signs) != 1:
        cause = f"a statement has one sign, and this line has {len(signs) or 'none'}"
        remedy = f"write {shapes}"
        raise _error(cause, remedy, line, signs[1].start() if signs else len(line), place)
    return signs[0]


def _is_bracketed(line: str, index: int) -> bool:
    before = re.sub(STRING, "", line[:index])
    return sum(map(before.count, "([{")) > sum(map(before.count, ")]}"))


def _inclusion(line: str, sign: re.Match[str], mode: Mode) -> WrittenInclusion:
    is_equation = sign[0] in _EQUATIONS
    return WrittenInclusion(line[: sign.start()], _padded(line, sign.end()), is_equation, mode)


def _padded(line: str, start: int) -> str:
    return " " * start + line[start:]


def _error(cause: str, remedy: str, line: str, index: int, place: Place) -> InputError:
    return InputError(cause, remedy, place._replace(column=index + 1), caret(line, index))
