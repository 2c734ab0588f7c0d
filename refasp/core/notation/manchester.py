"""OWL's Manchester syntax, which Protégé reads, for logics whose operators are OWL's.

An operator is known by its formula, whatever its name.
"""

import re

from refasp.core.logic.forms import Label
from refasp.core.logic.syntax import (
    CONVERSE,
    NUMERAL,
    Comparison,
    Connective,
    Count,
    Declaration,
    Formula,
    Measure,
    Member,
    Not,
    Number,
    Numeral,
    Operator,
    Parameter,
    Quantified,
    Reference,
    Related,
    Same,
    Truth,
    Variadic,
    Word,
)
from refasp.core.notation.layout import Context, Layout, Position
from refasp.core.notation.templated import Templated
from refasp.core.notation.templates import Slot, Template
from refasp.core.notation.words import Words
from refasp.support.errors import InputError

# Where RDF's classes are kept, and `convert --to ttl` finds them.
_CLASS_ATTRIBUTE = "type"
_CARDINALITIES = {">=": "min", "<=": "max", "=": "exactly"}
_SIMPLE = re.compile(r"[^\W\d]\w*(-\w+)*")
_IRI = re.compile(r"[A-Za-z][\w+.-]*://[^\s<>]*")
_TYPED_LITERAL = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?|true|false")
_KEYWORDS = re.compile(r"and|or|not|some|only|onlysome|value|min|max|exactly|that|inverse|[Ss]elf")


class Manchester(Templated):
    def __init__(self, words: Words) -> None:
        self._spellings: dict[Declaration, str] = {}
        for each in words.logic.declarations:
            spelling = _spelling(each)
            if spelling is None:
                cause = f"Manchester syntax has nothing for `{each.name}` of {words.logic.name}"
                raise InputError(cause, "it is for description logics, such as --logic alc")
            self._spellings[each] = spelling
        super().__init__(words)

    def _declared(self, declaration: Declaration) -> str | None:
        return self._spellings.get(declaration)

    def _needs_parentheses(self, template: Template, context: Context) -> bool:
        has_space = any(isinstance(item, str) and " " in item for item in template)
        return context != Context.ENCLOSED and has_space

    def _lay_out(self, declaration: Declaration, label: Label, position: Position) -> Layout:
        layout = super()._lay_out(declaration, label, position)
        template = self.template(declaration, position.sort)
        is_bare = template == (Slot(0),)
        if is_bare and position.context == Context.ENCLOSED and layout.pieces[0].startswith("("):
            return layout._replace(pieces=(layout.pieces[0][1:-1],))
        # An operator that looks backwards may be given a converse, and OWL has no double inverse.
        return layout._replace(pieces=tuple(map(_without_double_inverse, layout.pieces)))

    def spelt(self, parameter: Parameter, part: Label, is_listed: bool = False) -> str:
        if parameter.kind in ("property", "category"):
            attribute, value = part
            if attribute == _CLASS_ATTRIBUTE:
                return _name(value)
            return f"({_name(attribute)} value {_literal(value)})"
        if parameter.kind == "integer":
            return str(part[0])
        if parameter.kind == "level":
            return _literal(part[0])
        if parameter.with_converse and part[0].startswith(CONVERSE):
            return f"inverse {_name(part[0].removeprefix(CONVERSE))}"
        return _name(part[0])


def _without_double_inverse(text: str) -> str:
    return re.sub(r"""('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")|\binverse inverse """, r"\1", text)


def _name(name: str) -> str:
    if _SIMPLE.fullmatch(name) and not _KEYWORDS.fullmatch(name):
        return name
    return f"<{name}>" if _IRI.fullmatch(name) else _in_quotes(name, "'")


def _literal(value: str) -> str:
    if _TYPED_LITERAL.fullmatch(value):
        return value
    return f'"{value}"^^xsd:double' if re.fullmatch(NUMERAL, value) else _in_quotes(value, '"')


def _in_quotes(text: str, quote: str) -> str:
    escaped = text.replace("\\", "\\\\").replace(quote, "\\" + quote)
    # The syntax has no escape for a line break, and a form must stay on its line.
    return quote + "".join(c if c.isprintable() else f"\\u{ord(c):04X}" for c in escaped) + quote


def _spelling(declaration: Declaration) -> str | None:
    """A template, if OWL has the operator. It has no marks, presuppositions or identity role."""
    if isinstance(declaration, Variadic):
        return " and " if declaration.operation == "intersection" else " or "
    if not isinstance(declaration, Operator) or declaration.condition != Truth(True):
        return None
    if any(parameter.with_equal for parameter in declaration.parameters):
        return None
    found = _concept(declaration.value.body, declaration.value.variable)
    return found[1:-1] if found and found.startswith("(") else found


def _concept(formula: Formula, x: str) -> str | None:
    """The class of the x that satisfy the formula, in parentheses unless it is atomic."""
    match formula:
        case Truth(value):
            return "owl:Thing" if value else "owl:Nothing"
        case Member(name, (term,)) if term == x:
            return f"{{{name}}}"
        case Not(operand):
            return _phrase("not", _concept(operand, x))
        case Connective("&" | "|" as sign, left, right):
            return _phrase(_concept(left, x), "and" if sign == "&" else "or", _concept(right, x))
        case Quantified("exists", y, body):
            return _restriction(body, "&", x, y, "some")
        case Quantified("forall", y, body):
            return _restriction(body, "->", x, y, "only")
        case Comparison():
            return _comparison(formula, x)
    return _nominal(formula, x)


def _comparison(formula: Comparison, x: str) -> str | None:
    bound = _number(formula.right)
    match formula.left:
        case Count(counted) if formula.sign in _CARDINALITIES and bound and "." not in bound:
            keyword = f"{_CARDINALITIES[formula.sign]} {bound}"
            return _restriction(counted.body, "&", x, counted.variable, keyword)
        case Measure(attribute, term) if term == x and formula.sign == "=":
            return _phrase(_word(attribute), "value", bound)
        case Measure(attribute, term) if term == x and formula.sign != "!=" and bound:
            return _phrase(_word(attribute), "some", f"xsd:decimal[{formula.sign} {bound}]")
    return None


def _nominal(formula: Formula, x: str) -> str | None:
    """A term with a capital letter is a parameter that ranges over the objects."""
    match formula:
        case Related(relation, source, end) if source == x == end:
            return _phrase(_word(relation), "Self")
        case Related(relation, source, end) if source == x and end[0].isupper():
            return _phrase(_word(relation), "value", f"{{{end}}}")
        case Same(left, right) if left == x and right[0].isupper():
            return f"{{{{{right}}}}}"
    return None


def _restriction(body: Formula, sign: str, x: str, y: str, keyword: str) -> str | None:
    if x == y:
        return None
    if isinstance(body, Related) and sign == "&":
        return _phrase(_role(body, x, y), keyword, "owl:Thing")
    if not (isinstance(body, Connective) and body.sign == sign):
        return None
    guard, filler = body.left, body.right
    if sign == "&" and not isinstance(guard, Related):
        guard, filler = filler, guard
    return _phrase(_role(guard, x, y), keyword, _concept(filler, y))


def _role(guard: Formula, x: str, y: str) -> str | None:
    if isinstance(guard, Related) and (guard.source, guard.end) == (x, y):
        return _word(guard.relation)
    if isinstance(guard, Related) and (guard.source, guard.end) == (y, x):
        return f"inverse {_word(guard.relation)}"
    return None


def _word(word: Word | Reference) -> str:
    return f"{{{word.name}}}" if isinstance(word, Reference) else _name(word.name)


def _number(number: Number) -> str | None:
    if isinstance(number, Reference):
        return f"{{{number.name}}}"
    return number.text if isinstance(number, Numeral) else None


def _phrase(*words: str | None) -> str | None:
    return None if None in words else f"({' '.join(map(str, words))})"
