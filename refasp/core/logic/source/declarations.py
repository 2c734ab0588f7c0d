"""Checking one `op` or `mark` statement, and making its declaration."""

import re
from collections.abc import Collection, Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from lark import Token

from refasp.core.logic.source.commutativity import why_not_commutative
from refasp.core.logic.source.definitions import Definitions
from refasp.core.logic.source.formulas import FormulaReader
from refasp.core.logic.source.letters import ARGUMENT_KINDS, HOLDINGS
from refasp.core.logic.source.text import Text, numeral, unquoted
from refasp.core.logic.syntax import (
    Argument,
    Mark,
    Operator,
    Parameter,
    Templates,
    Variadic,
    Weight,
)
from refasp.support.errors import InputError, suggestion
from refasp.support.limits import MAX_COMPLEXITY

MAX_PARAMETERS = 6
MAX_ARGUMENTS = 6
MAX_INTEGER = 100_000

_KINDS = ("property", "category", "relation", "ternary", "attribute", "measure", "object")
_OPERATIONS = ("intersection", "union")
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


class _Options(NamedTuple):
    """`nodes` has the parse tree of each option that was given, for an error to point at."""

    cost: int
    weight: Weight | None
    templates: Templates
    nodes: dict[str, Any]


class Declarer:
    """`sorts` has the arity of each sort."""

    def __init__(self, text: Text, sorts: Mapping[str, int], definitions: Definitions) -> None:
        self._text = text
        self._sorts = sorts
        self._definitions = definitions

    def operator(self, statement: Any) -> Operator | Variadic:
        name, parameter_list, argument_list, sorts, value, condition, options = statement.children
        if any(argument.data == "several" for argument in argument_list.children):
            return self._variadic(statement)
        if value.data == "named_set" and value.children[0] in _OPERATIONS:
            cause = f"`{value.children[0]}` is for a variadic operator"
            raise self._text.error(cause, "write its arguments as (SORT...)", value)
        arguments = tuple(self._argument(*node.children) for node in argument_list.children)
        kinds = self._kinds(parameter_list, argument_list, [each.arity for each in arguments])
        formulas = FormulaReader(self._text, kinds, self._definitions)
        given, result_sorts = self._options(options, kinds), self._result_sorts(sorts)
        declared = Operator(
            str(name),
            result_sorts,
            self._parameters(parameter_list),
            arguments,
            formulas.value(value, result_sorts[0], self._sorts[result_sorts[0]]),
            formulas.condition(condition),
            given.cost,
            "commutative" in given.nodes,
            given.templates,
            given.weight,
        )
        self._check_cost(given, len(declared.arguments))
        if declared.is_commutative:
            self._check_commutative(declared, given.nodes["commutative"])
        return declared

    def mark(self, statement: Any, host_arities: Collection[int]) -> Mark:
        """It has the first of its hosts' arities under which its condition makes sense."""
        errors = []
        for arity in [each for each in (1, 2, 0) if each in host_arities] or [1]:
            try:
                return self._mark(statement, arity)
            except InputError as error:
                errors.append(error)
        raise errors[0]

    def _mark(self, statement: Any, arity: int) -> Mark:
        name, parameter_list, argument_list, condition, options = statement.children
        if [argument.data for argument in argument_list.children] != ["argument"]:
            remedy = f"write {name}(A: HOST), where HOST is a variadic operator"
            raise self._text.error("wrong arity: a mark has one argument", remedy, name)
        argument, host = argument_list.children[0].children
        kinds = self._kinds(parameter_list, argument_list, [arity])
        given = self._options(options, kinds)
        self._check_cost(given, 0)
        if "commutative" in given.nodes:
            raise self._text.error("a mark is a leaf", "leave it out", given.nodes["commutative"])
        return Mark(
            str(name),
            str(host),
            self._parameters(parameter_list),
            str(argument),
            FormulaReader(self._text, kinds, self._definitions).condition(condition),
            given.cost,
            given.templates,
            given.weight,
            arity,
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
        result_sorts, child = self._result_sorts(sorts), argument_list.children[0].children[0]
        self._check_same_arity([sorts.children[0], child], "a variadic operator and its children")
        return Variadic(
            str(name),
            result_sorts,
            self.sort(child),
            "union" if operation == "union" else "intersection",
            given.cost,
            "cost each" in given.nodes,
            given.templates,
            given.weight,
            self._sorts[child],
        )

    def _result_sorts(self, node: Any) -> tuple[str, ...]:
        self._refuse_repeats(node.children)
        self._check_same_arity(node.children, "the sorts of one declaration")
        return tuple(map(self.sort, node.children))

    def _check_same_arity(self, sorts: Sequence[Token], what: str) -> None:
        first, *others = (HOLDINGS[self._sorts[self.sort(sort)]] for sort in sorts)
        for sort, other in zip(sorts[1:], others, strict=True):
            if other != first:
                cause = f"{sorts[0]} holds {first}, but {sort} holds {other}"
                raise self._text.error(cause, f"{what} must hold one kind of value", sort)

    def _argument(self, name: Token, sort: Token) -> Argument:
        return Argument(str(name), self.sort(sort), self._sorts[sort])

    def _kinds(
        self, parameter_list: Any, argument_list: Any, arities: Sequence[int]
    ) -> dict[str, str]:
        """The kind of each parameter, and of each argument by its arity."""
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
        kinds = [
            *map(_kind, self._parameters(parameter_list)),
            *(ARGUMENT_KINDS[n] for n in arities),
        ]
        return dict(zip(map(str, names), kinds, strict=True))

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
        for key in ("cost", "weight"):
            if key in nodes and len(nodes[key].children) == 3:
                nodes[f"{key} each"] = nodes[key].children[2]
        cost = self._cost(nodes["cost"].children[1]) if "cost" in nodes else 1
        weight = None
        if "weight" in nodes:
            weight = Weight(self._weight(nodes["weight"].children[1]), "weight each" in nodes)
        templates = {
            key: self._template(key, nodes[key].children[1], names)
            for key in Templates._fields
            if key in nodes
        }
        return _Options(cost, weight, Templates(**templates), nodes)

    def _cost(self, node: Any) -> int:
        if (cost := self._integer(node, MAX_COMPLEXITY)) < 0:
            raise self._text.error("a cost cannot be negative", "write 0 or more", node)
        return cost

    def _weight(self, node: Any) -> str:
        spelt = numeral(self._text, node)
        if Decimal(spelt) <= 0:
            remedy = "write a numeral above 0; to rule the operator out, `drop` it"
            raise self._text.error(f"the weight {spelt} is not positive", remedy, node)
        return spelt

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
        for key in ("cost each", "weight each"):
            if key in options.nodes:
                cause = "`each` is for a variadic operator"
                raise self._text.error(cause, "leave it out", options.nodes[key])
        if options.cost == 0 and children < 2:
            cause = "a cost of 0 could make Z_j infinite, as this node has fewer than two children"
            raise self._text.error(cause, "give it a cost of 1 or more", options.nodes["cost"])

    def _check_commutative(self, operator: Operator, option: Any) -> None:
        if reason := why_not_commutative(operator):
            cause = f"{operator.name} is not commutative: {reason}"
            raise self._text.error(cause, "leave `commutative` out", option)


def _kind(parameter: Parameter) -> str:
    return (
        "positive integer" if parameter.kind == "integer" and parameter.low > 0 else parameter.kind
    )
