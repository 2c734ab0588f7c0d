"""Templates such as "∃{R}.{A}": their parts, and what those say about parentheses."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, is_dataclass
from typing import TypeAlias

from refasp.core.logic import syntax
from refasp.core.logic.signature import arity_of, parameters_of
from refasp.core.logic.syntax import Declaration, Operator
from refasp.core.notation.layout import Context


@dataclass(frozen=True)
class Gap:
    """Where an argument goes."""

    argument: int


@dataclass(frozen=True)
class Slot:
    """Where a parameter goes. One that `is_listed` is spelt in full, as in `is[color, red]`."""

    parameter: int
    is_listed: bool = False


@dataclass(frozen=True)
class Variable:
    """The variable bound by so many binders further in than the one that the node applies to."""

    offset: int


Item: TypeAlias = str | Gap | Slot | Variable
Template: TypeAlias = tuple[Item, ...]

CURRENT, FRESH = Variable(0), Variable(1)

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
# After these, LaTeX takes braces for an argument, as in \overline{A} and \Diamond_{R}.
_TAKES_BRACES = re.compile(r"(\\[A-Za-z]+|(?<!\\)[_^}])\Z")
_SETS_FONT = re.compile(r"\\(math|text|operatorname)[a-z]*\Z")
_OPENS = re.compile(r"([(\[{⟨⟦,]|\\langle)(\s|\\,)*\Z")
_CLOSES = re.compile(r"(\s|\\,)*(\\right)?([)\]}⟩⟧,]|\\}|\\rangle)")
_BRACKETED = re.compile(r"[(\[{⟨⟦][^(\[{⟨⟦]*?[)\]}⟩⟧]")
_AFTER_COMMAND = re.compile(r"(\\[A-Za-z]+) ")


def parsed(text: str, known: Mapping[str, Item], is_latex: bool = False) -> Template:
    """Braces around anything but a known name are text."""
    items: list[Item] = []
    end = 0
    for match in _PLACEHOLDER.finditer(text):
        before = text[: match.start()]
        is_letter = is_latex and _SETS_FONT.search(before) and text.count(match[0]) > 1
        if match[1] not in known or is_letter:
            continue
        items.append(before[end:])
        if is_latex and _TAKES_BRACES.search(before):
            items += ["{", known[match[1]], "}"]
        else:
            items.append(known[match[1]])
        end = match.end()
    return joined([*items, text[end:]])


def placeholders(declaration: Declaration) -> dict[str, Item]:
    known: dict[str, Item] = {}
    for index, parameter in enumerate(parameters_of(declaration)):
        known[parameter.name] = Slot(index)
    if isinstance(declaration, Operator):
        known |= {argument.name: Gap(index) for index, argument in enumerate(declaration.arguments)}
    return known


def generic(name: str, declaration: Declaration, with_variable: bool) -> Template:
    """`name[label, label](child, child)`, perhaps with a variable before the children."""
    slots = [Slot(index, is_listed=True) for index in range(len(parameters_of(declaration)))]
    arity = arity_of(declaration)
    arguments: list[Item] = [CURRENT] if with_variable else []
    arguments += map(Gap, range(2 if arity is None else arity))
    return joined([name, *_listed("[", list(slots), "]"), *_listed("(", arguments, ")")])


def _listed(opening: str, members: list[Item], closing: str) -> list[Item]:
    if not members:
        return []
    items: list[Item] = [opening, members[0]]
    for member in members[1:]:
        items += [", ", member]
    return [*items, closing]


def joined(items: Iterable[Item]) -> Template:
    """The same, with no empty text and no two texts in a row."""
    merged: list[Item] = []
    for item in items:
        if isinstance(item, str) and merged and isinstance(merged[-1], str):
            merged[-1] += item
        elif item != "":
            merged.append(item)
    return tuple(merged)


def gaps(template: Template) -> tuple[int, ...]:
    return tuple(item.argument for item in template if isinstance(item, Gap))


# ---- Parentheses ----


def context_of(template: Template, argument: int) -> Context:
    places = [index for index, item in enumerate(template) if item == Gap(argument)]
    return max((_context_at(template, index) for index in places), default=Context.ENCLOSED)


def _context_at(template: Template, index: int) -> Context:
    before, after = _outline(template[:index]), _outline(template[index + 1 :])
    if _OPENS.search(before) and _CLOSES.match(after):
        return Context.ENCLOSED
    if before.endswith("|") and after.startswith("|"):
        return Context.ENCLOSED
    if _is_postfix(template):
        return Context.BEFORE_POSTFIX
    return Context.OPERAND


def needs_parentheses(template: Template, context: Context) -> bool:
    """A postfix binds tightest, and then a prefix. Any other operand is put in parentheses."""
    outside = _outside_brackets(template)
    if context == Context.ENCLOSED:
        # Its comma would be taken for one between the arguments of the node above.
        return "," in outside.replace("\\,", "")
    if template and isinstance(template[0], Gap):
        return not _is_postfix(template) or context == Context.BEFORE_POSTFIX
    if _is_open_at_end(template) and isinstance(template[0], str):
        return len(gaps(template)) > 1 or context == Context.BEFORE_POSTFIX
    return " " in outside.strip() or _is_open_at_end(template)


def _is_postfix(template: Template) -> bool:
    """Whether it is an argument with a sign right after it, as {A}* is."""
    has_one_first = len(gaps(template)) == 1 < len(template) and isinstance(template[0], Gap)
    return has_one_first and " " not in _outside_brackets(template)


def _is_open_at_end(template: Template) -> bool:
    return _outline(template).rstrip().endswith("□")


def _outline(template: Template) -> str:
    return "".join(
        item if isinstance(item, str) else "□" if isinstance(item, Gap) else "·"
        for item in template
    )


def _outside_brackets(template: Template) -> str:
    text, removed = _AFTER_COMMAND.sub(r"\1", _outline(template)), 1
    while removed:
        text, removed = _BRACKETED.subn("", text)
    return text


# ---- Variables ----


def is_pointwise(declaration: Declaration, argument: int) -> bool:
    """Whether the value asks only if the point itself is in the argument, as `not` does."""
    if not isinstance(declaration, Operator):
        return True
    value = declaration.value
    return _asks_only_of(value.body, declaration.arguments[argument].name, value.variables)


def _asks_only_of(node: object, argument: str, point: tuple[str, ...] | None) -> bool:
    """The `point` is None where it cannot be referred to, as under a variable that hides it."""
    match node:
        case syntax.Member(name, terms):
            return name != argument or terms == point
        case syntax.Quantified(variable=inner) if inner in (point or ()):
            point = None
        case syntax.Comprehension(variables) if set(variables).intersection(point or ()):
            point = None
        case syntax.Closure():
            point = None
    parts = [part for part in vars(node).values() if is_dataclass(part)]
    return all(_asks_only_of(part, argument, point) for part in parts)
