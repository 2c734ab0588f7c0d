"""A logic as a file that extends nothing, and reads back as the same logic."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import assert_never

from refasp.core.logic import syntax
from refasp.core.logic.shapes import everything_declared
from refasp.core.logic.source import chains
from refasp.core.logic.source.letters import ARGUMENT_KINDS
from refasp.core.logic.syntax import Comprehension, Declaration, Formula, Logic, Number, Parameter

# Tightest last. A quantifier reaches as far right as it can, so it is the loosest.
_BINDING = {"<->": 1, "->": 2, "|": 3, "&": 4}
_OPERAND = 5
_NAME = re.compile(r"(?!(?:exists|forall)\Z)[^\W\d]\w*")


def logic_text(logic: Logic) -> str:
    header = [*_sort_statements(logic), f"root {logic.root}.", ""]
    return "\n".join([*header, *map(declaration_text, logic.declarations), ""])


def format_version(logic: Logic) -> int:
    """The earliest version of logic files that can state this logic."""
    has_new_sort = any(arity != 1 for arity in logic.arities.values())
    return 2 if has_new_sort or any(map(_needs_version_2, logic.declarations)) else 1


def _needs_version_2(declaration: Declaration) -> bool:
    parameters = () if isinstance(declaration, syntax.Variadic) else declaration.parameters
    if declaration.weight or any(each.kind in ("attribute", "ternary") for each in parameters):
        return True
    return any(
        isinstance(part, syntax.Ternary | syntax.Closure | syntax.Agreement | syntax.Remainder)
        or (isinstance(part, syntax.HasProperty) and part.attribute is None)
        or (isinstance(part, Comprehension) and len(part.variables) != 1)
        for part in everything_declared(declaration)
    )


def _sort_statements(logic: Logic) -> Iterator[str]:
    for arity, sorts in groupby(logic.sorts, logic.arities.__getitem__):
        if arity == 1:
            yield f"sort {', '.join(sorts)}."
        else:
            yield from (f"sort {sort}: {ARGUMENT_KINDS[arity]}." for sort in sorts)


def declaration_text(declaration: Declaration, with_templates: bool = True) -> str:
    match declaration:
        case syntax.Operator(name, sorts, parameters, arguments, value, condition):
            listed = ", ".join(f"{each.name}: {each.sort}" for each in arguments)
            head = f"op {name}{_parameters(parameters)}" + (f"({listed})" if listed else "")
            head += f" : {', '.join(sorts)} = {set_text(value)}{_condition(condition)}"
        case syntax.Variadic(name, sorts, child_sort, operation):
            head = f"op {name}({child_sort}...) : {', '.join(sorts)} = {operation}"
        case syntax.Mark(name, host, parameters, argument, condition):
            head = f"mark {name}{_parameters(parameters)}({argument}: {host})"
            head += _condition(condition)
        case _:
            assert_never(declaration)
    templates = _templates(declaration.templates) if with_templates else []
    return " ".join([head, *_options(declaration), *templates]) + "."


def set_text(comprehension: Comprehension) -> str:
    variables, body = comprehension.variables, comprehension.body
    match body:
        case syntax.Member(name, terms) if terms == variables == ("x", "y")[: len(terms)]:
            return name
        case syntax.Related(syntax.Reference(name), "x", "y") if variables == ("x", "y"):
            return name
    binder = f"{', '.join(variables)} | " if variables else ""
    return f"{{ {binder}{formula_text(body)} }}"


def formula_text(formula: Formula, context: int = 0) -> str:
    """In parentheses, if it binds less tightly than `context` asks."""
    match formula:
        case syntax.Not(syntax.Same(left, right)):
            return f"{left} != {right}"
        case syntax.Not(syntax.Comparison() | syntax.Agreement() as operand):
            return f"~({formula_text(operand)})"
        case syntax.Not(operand):
            return f"~{formula_text(operand, _OPERAND)}"
        case syntax.Connective(sign, left, right):
            own = _BINDING[sign]
            contexts = (own, own) if sign in ("&", "|") else (own + 1, own)
            text = f" {sign} ".join(map(formula_text, (left, right), contexts))
            return f"({text})" if own < context else text
        case syntax.Quantified(quantifier, variable, body):
            text = f"{quantifier} {variable}: {formula_text(body)}"
            return f"({text})" if context else text
        case syntax.Comparison(sign, left, right):
            return f"{number_text(left)} {sign} {number_text(right)}"
    return _atom(formula)


def number_text(number: Number) -> str:
    match number:
        case syntax.Numeral(text) | syntax.Reference(text):
            return text
        case syntax.Size():
            return "size"
        case syntax.Count(counted):
            return f"#{set_text(counted)}"
        case syntax.Measure(attribute, term):
            return f"{_word(attribute)}({term})"
        case syntax.Arithmetic("*", left, right):
            return f"{number_text(left)} * {number_text(right)}"
        case syntax.Arithmetic():
            summands = chains.summands_of(number)
            signed = (f"{'-' if is_less else '+'} {number_text(x)}" for x, is_less in summands)
            return " ".join(signed).removeprefix("+ ")
        case syntax.Remainder(dividend, modulus):
            return f"{number_text(dividend)} mod {number_text(modulus)}"
    assert_never(number)


def _atom(atom: syntax.Atom) -> str:
    match atom:
        case syntax.Truth(value):
            return "true" if value else "false"
        case syntax.Member(name, terms):
            return f"{name}({','.join(terms)})" if terms else name
        case syntax.HasProperty(attribute, value, term):
            qualifier = "" if attribute is None else f"{_name(attribute)}:"
            return f"{qualifier}{_name(value)}({term})"
        case syntax.Related(relation, source, end):
            return f"{_word(relation)}({source},{end})"
        case syntax.Ternary(relation, terms):
            return f"{_word(relation)}({','.join(terms)})"
        case syntax.Closure(step, is_reflexive):
            head, _, ends = _atom(step).rpartition("(")
            return f"{head}{'*' if is_reflexive else '+'}({ends}"
        case syntax.Agreement(sign, compared, left, right):
            return f"{_word(compared)}({left}) {sign} {_word(compared)}({right})"
        case syntax.Same(left, right):
            return f"{left} = {right}"
    assert_never(atom)


def _condition(condition: Formula) -> str:
    return "" if condition == syntax.Truth(True) else f" if {formula_text(condition)}"


def _parameters(parameters: tuple[Parameter, ...]) -> str:
    listed = ", ".join(f"{each.name}: {_kind(each)}" for each in parameters)
    return f"[{listed}]" if listed else ""


def _kind(parameter: Parameter) -> str:
    if parameter.kind == "integer":
        return f"{parameter.low}..{'size' if parameter.high is None else parameter.high}"
    if parameter.kind == "level":
        return f"level({parameter.measure})"
    extras = {"converse": parameter.with_converse, "equal": parameter.with_equal}
    return " | ".join([parameter.kind, *(word for word, is_given in extras.items() if is_given)])


def _options(declaration: Declaration) -> list[str]:
    options = []
    if isinstance(declaration, syntax.Variadic) and declaration.is_cost_each:
        options.append(f"cost {declaration.cost} each")
    elif declaration.cost != 1:
        options.append(f"cost {declaration.cost}")
    if weight := declaration.weight:
        options.append(f"weight {weight.numeral}" + (" each" if weight.is_each else ""))
    if isinstance(declaration, syntax.Operator) and declaration.is_commutative:
        options.append("commutative")
    return options


def _templates(templates: syntax.Templates) -> list[str]:
    given = templates._asdict().items()
    return [f"{key} {_quoted(text)}" for key, text in given if text is not None]


def _word(word: syntax.Word | syntax.Reference) -> str:
    return word.name if isinstance(word, syntax.Reference) else _name(word.name)


def _name(name: str) -> str:
    return name if _NAME.fullmatch(name) and not name[0].isupper() else _quoted(name)


def _quoted(text: str) -> str:
    """A backslash needs an escape only where it could be taken for one."""
    return '"' + re.sub(r'"|\\(?=["\\]|\Z)', r"\\\g<0>", text) + '"'
