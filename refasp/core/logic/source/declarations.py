"""Checking one `op` or `mark` statement, and making its declaration."""

import re
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from lark import Token

from refasp.core.logic import syntax
from refasp.core.logic.source.formulas import ARGUMENT, Formulas, numeral
from refasp.core.logic.source.text import Text, unquoted
from refasp.core.logic.syntax import Argument, Mark, Operator, Parameter, Templates, Variadic
from refasp.support.errors import suggestion
from refasp.support.limits import MAX_COMPLEXITY

MAX_PARAMETERS = 6
MAX_ARGUMENTS = 6
MAX_INTEGER = 100_000

_KINDS = ("property", "category", "relation", "measure", "object")
_OPERATIONS = ("intersection", "union")
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


class _Options(NamedTuple):
    """`nodes` has the parse tree of each option that was given, for an error to point at."""

    cost: int
    templates: Templates
    nodes: dict[str, Any]


class Declarer:
    def __init__(self, text: Text, sorts: Collection[str]) -> None:
        self._text = text
        self._sorts = sorts

    def operator(self, statement: Any) -> Operator | Variadic:
        name, parameter_list, argument_list, sorts, value, condition, options = statement.children
        if any(argument.data == "several" for argument in argument_list.children):
            return self._variadic(statement)
        if value.data == "named_set" and value.children[0] in _OPERATIONS:
            cause = f"`{value.children[0]}` is for a variadic operator"
            raise self._text.error(cause, "write its arguments as (SORT...)", value)
        kinds = self._kinds(parameter_list, argument_list)
        formulas, given = Formulas(self._text, kinds), self._options(options, kinds)
        declared = Operator(
            str(name),
            self._result_sorts(sorts),
            self._parameters(parameter_list),
            tuple(self._argument(*node.children) for node in argument_list.children),
            formulas.value(value),
            formulas.condition(condition),
            given.cost,
            "commutative" in given.nodes,
            given.templates,
        )
        self._check_cost(given, len(declared.arguments))
        if declared.is_commutative:
            self._check_commutative(declared, given.nodes["commutative"])
        return declared

    def mark(self, statement: Any) -> Mark:
        name, parameter_list, argument_list, condition, options = statement.children
        if [argument.data for argument in argument_list.children] != ["argument"]:
            remedy = f"write {name}(A: HOST), where HOST is a variadic operator"
            raise self._text.error("wrong arity: a mark has one argument", remedy, name)
        argument, host = argument_list.children[0].children
        kinds = self._kinds(parameter_list, argument_list)
        given = self._options(options, kinds)
        self._check_cost(given, 0)
        if "commutative" in given.nodes:
            raise self._text.error("a mark is a leaf", "leave it out", given.nodes["commutative"])
        return Mark(
            str(name),
            str(host),
            self._parameters(parameter_list),
            str(argument),
            Formulas(self._text, kinds).condition(condition),
            given.cost,
            given.templates,
        )

    def sort(self, name: Token) -> str:
        if name not in self._sorts:
            remedy = suggestion(name, self._sorts, f"declare it with `sort {name}.`")
            raise self._text.error(f"unknown sort {name}", remedy, name)
        return str(name)

    def _variadic(self, statement: Any) -> Variadic:
        name, parameter_list, argument_list, sorts, value, condition, options = statement.children
        given = self._options(options, ())
        unwanted = {
            "parameters": parameter_list.children,
            "other arguments": argument_list.children[1:],
            "condition": condition.children,
            "`commutative`": [node for node in options.children if node.data == "commutative"],
        }
        for what, nodes in unwanted.items():
            if nodes:
                remedy = "write `op NAME(SORT...) : SORT = intersection.`, and a mark to test it"
                raise self._text.error(f"a variadic operator takes no {what}", remedy, nodes[0])
        operation = value.children[0]
        if value.data != "named_set" or operation not in _OPERATIONS:
            cause = "a variadic operator is an intersection or a union"
            raise self._text.error(cause, "write `= intersection` or `= union`", value)
        return Variadic(
            str(name),
            self._result_sorts(sorts),
            self.sort(argument_list.children[0].children[0]),
            "union" if operation == "union" else "intersection",
            given.cost,
            "each" in given.nodes,
            given.templates,
        )

    def _result_sorts(self, node: Any) -> tuple[str, ...]:
        self._refuse_repeats(node.children)
        return tuple(map(self.sort, node.children))

    def _argument(self, name: Token, sort: Token) -> Argument:
        return Argument(str(name), self.sort(sort))

    def _kinds(self, parameter_list: Any, argument_list: Any) -> dict[str, str]:
        for nodes, most, what in (
            (parameter_list.children, MAX_PARAMETERS, "parameters"),
            (argument_list.children, MAX_ARGUMENTS, "arguments"),
        ):
            if len(nodes) > most:
                raise self._text.limit(
                    f"there are more than {most} {what}", "use fewer", nodes[most]
                )
        names = [node.children[0] for node in (*parameter_list.children, *argument_list.children)]
        self._refuse_repeats(names)
        for name in names:
            if not name[0].isupper():
                cause = f"{name} does not begin with a capital, as a parameter or an argument must"
                raise self._text.error(cause, f"write {name.capitalize()}", name)
        kinds = {each.name: each.kind for each in self._parameters(parameter_list)}
        return {str(name): kinds.get(name, ARGUMENT) for name in names}

    def _refuse_repeats(self, names: Sequence[Token]) -> None:
        for index, name in enumerate(names):
            if name in names[:index]:
                raise self._text.error(f"{name} is given twice", "give it once", name)

    # ---- Parameters ----

    def _parameters(self, parameter_list: Any) -> tuple[Parameter, ...]:
        parameters: list[Parameter] = []
        for node in parameter_list.children:
            name, kind = node.children
            if kind.data == "integers":
                parameters.append(self._integers(str(name), *kind.children))
            elif kind.data == "level":
                parameters.append(self._level(str(name), kind, parameters))
            else:
                parameters.append(self._named(str(name), *kind.children))
        return tuple(parameters)

    def _named(self, name: str, kind: Any, *extras: Token) -> Parameter:
        if kind not in _KINDS:
            choices = f"choose from {', '.join(_KINDS)}, level(D) and a range such as 1..3"
            raise self._text.error(f"unknown kind {kind}", suggestion(kind, _KINDS, choices), kind)
        for extra in extras:
            if kind != "relation" or extra not in ("converse", "equal"):
                remedy = "only `relation` takes `| converse` and `| equal`"
                raise self._text.error(f"{extra} cannot follow {kind}", remedy, extra)
        return Parameter(name, kind.value, "converse" in extras, "equal" in extras)

    def _level(self, name: str, kind: Any, earlier: list[Parameter]) -> Parameter:
        word, measure = kind.children
        if word != "level":
            raise self._text.error(f"unknown kind {word}(…)", "write level(D)", word)
        if Parameter(measure, "measure") not in earlier:
            cause = f"{measure} is not an earlier parameter of kind measure"
            raise self._text.error(
                cause, f"write [{measure}: measure, {name}: level({measure})]", measure
            )
        return Parameter(name, "level", measure=str(measure))

    def _integers(self, name: str, first: Any, last: Any) -> Parameter:
        low = self._integer(first, MAX_INTEGER)
        if isinstance(last, Token):
            if last != "size":
                raise self._text.error(f"unknown name {last}", "end with an integer or size", last)
            return Parameter(name, "integer", low=low)
        high = self._integer(last, MAX_INTEGER)
        if high < low:
            raise self._text.error(
                f"the range {low}..{high} is empty", "put the least first", first
            )
        return Parameter(name, "integer", low=low, high=high)

    def _integer(self, node: Any, most: int) -> int:
        spelt = numeral(self._text, node)
        if not spelt.removeprefix("-").isdigit():
            raise self._text.error(f"{spelt} is not an integer", "write one in digits", node)
        if abs(int(spelt)) > most:
            raise self._text.limit(f"{spelt} is too large", f"the limit is {most:,}", node)
        return int(spelt)

    # ---- Options ----

    def _options(self, options: Any, names: Collection[str]) -> _Options:
        self._refuse_repeats([option.children[0] for option in options.children])
        nodes = {str(option.children[0]): option for option in options.children}
        cost = 1
        if "cost" in nodes:
            _, amount, *each = nodes["cost"].children
            if each:
                nodes["each"] = each[0]
            if (cost := self._integer(amount, MAX_COMPLEXITY)) < 0:
                raise self._text.error("a cost cannot be negative", "write 0 or more", amount)
        templates = {
            key: self._template(key, nodes[key].children[1], names)
            for key in Templates._fields
            if key in nodes
        }
        return _Options(cost, Templates(**templates), nodes)

    def _template(self, notation: str, string: Token, names: Collection[str]) -> str:
        template = unquoted(string)
        if not template.isprintable():
            raise self._text.error("the string hides a character", "use plain spaces", string)
        # LaTeX has braces of its own.
        for name in _PLACEHOLDER.findall(template) if notation != "latex" else ():
            if name[0].isupper() and name not in names:
                remedy = suggestion(name, names, "name a parameter or an argument")
                raise self._text.error(f"unknown name {name} in the {notation}", remedy, string)
        return template

    def _check_cost(self, options: _Options, children: int) -> None:
        if "each" in options.nodes:
            cause = "`each` is for a variadic operator"
            raise self._text.error(cause, "leave it out", options.nodes["each"])
        if options.cost == 0 and children < 2:
            cause = "a cost of 0 could make Z_j infinite, as this node has fewer than two children"
            raise self._text.error(cause, "give it a cost of 1 or more", options.nodes["cost"])

    def _check_commutative(self, operator: Operator, option: Any) -> None:
        if reason := _why_not_commutative(operator):
            cause = f"{operator.name} is not commutative: {reason}"
            raise self._text.error(cause, "leave `commutative` out", option)


def _why_not_commutative(operator: Operator) -> str | None:
    if len(operator.arguments) != 2 or operator.arguments[0].sort != operator.arguments[1].sort:
        return "it does not have two arguments of one sort"
    if operator.condition != syntax.Truth(True):
        return "it has a condition"
    first, second = (
        syntax.Member(each.name, (operator.value.variable,)) for each in operator.arguments
    )
    only_first = _truth(operator.value.body, {first: True, second: False})
    only_second = _truth(operator.value.body, {first: False, second: True})
    if only_first is None:
        return f"its set is not a truth function of {first.name}(x) and {second.name}(x)"
    if only_first != only_second:
        return f"its set changes when {first.name} and {second.name} are swapped"
    return None


def _truth(formula: syntax.Formula, atoms: dict[syntax.Member, bool]) -> bool | None:
    """None if the formula is anything but a truth function of these atoms."""
    match formula:
        case syntax.Truth(value):
            return value
        case syntax.Member():
            return atoms.get(formula)
        case syntax.Not(operand):
            truth = _truth(operand, atoms)
            return None if truth is None else not truth
        case syntax.Connective(sign, left, right):
            a, b = _truth(left, atoms), _truth(right, atoms)
            if a is None or b is None:
                return None
            return {"&": a and b, "|": a or b, "->": not a or b, "<->": a == b}[sign]
    return None
