"""Reading one `op` or `mark` statement."""

from typing import Any

from .errors import require
from .formulas import Abbreviation, Binding, FormulaParser
from .shapes import truth_table
from .syntax import TRUE, VARIADIC, PlainDeclaration, PlainParameter, Syntax
from .tokens import Tokens

KINDS = ("property", "category", "relation", "ternary", "attribute", "measure", "level", "object")
TEMPLATES = ("text", "latex", "english")


class DeclarationReader:
    """Reads what follows the keyword. `arities` has the arity of each sort."""

    def __init__(
        self, tokens: Tokens, arities: dict[str, int], abbreviations: dict[str, Abbreviation]
    ) -> None:
        self.tokens, self.arities = tokens, arities
        self.formulas = FormulaParser(tokens, abbreviations, {})

    def operator(self) -> tuple[PlainDeclaration, list[str]]:
        """The declaration, and its sorts."""
        name, parameters = self.tokens.name(), self.parameters()
        if self.tokens.peek(2) == "..." and not parameters:
            return self.variadic(name)
        arguments, sorts = self.arguments(), self.sorts()
        variables, body = self.formulas.set(has_variables=self.arities[sorts[0]] > 0)
        condition, (cost, flags) = self.condition(), self.options("commutative")
        declared = PlainDeclaration(
            name=name,
            shape="commutative" if "commutative" in flags else "ordered",
            arity=len(variables),
            child_sorts=tuple(arguments.values()),
            child_arities=tuple(self.arities[sort] for sort in arguments.values()),
            cost=cost,
            is_cost_each="each" in flags,
            parameters=parameters,
            arguments=tuple(arguments),
            body=body,
            condition=condition,
        )
        return checked(declared), sorts

    def variadic(self, name: str) -> tuple[PlainDeclaration, list[str]]:
        self.tokens.expect("(")
        child = self.sort()
        self.tokens.expect("...")
        self.tokens.expect(")")
        sorts, shape, (cost, flags) = self.sorts(), self.tokens.expect(*VARIADIC), self.options()
        arity = self.arities[child]
        declared = PlainDeclaration(name, shape, arity, (child,), (arity,), cost, "each" in flags)
        return checked(declared), sorts

    def mark(self, arity: int) -> PlainDeclaration:
        """The mark, as it would be under a host of this arity."""
        name, parameters, _ = self.tokens.name(), self.parameters(), self.tokens.expect("(")
        argument, host, _ = self.new_name(), self.tokens.name(), self.tokens.expect(")")
        self.formulas.bindings[argument] = Binding("argument", argument, arity)
        condition, (cost, flags) = self.condition(), self.options()
        declared = PlainDeclaration(
            name=name,
            shape="mark",
            arity=arity,
            child_sorts=(host,),
            child_arities=(arity,),
            cost=cost,
            is_cost_each="each" in flags,
            parameters=parameters,
            arguments=(argument,),
            body=("in", argument, *range(arity)),
            condition=condition,
        )
        return checked(declared)

    def parameters(self) -> tuple[PlainParameter, ...]:
        if not self.tokens.accept("["):
            return ()
        parameters = self.tokens.listed(self.parameter)
        self.tokens.expect("]")
        return tuple(parameters)

    def parameter(self) -> PlainParameter:
        tokens, name = self.tokens, self.new_name()
        kind = "integer" if tokens.is_numeral() else tokens.expect(*KINDS)
        details: list[Any] = []
        if kind == "integer":
            low, _ = int(tokens.numeral()), tokens.expect("..")
            details = [low, "size" if tokens.accept("size") else int(tokens.numeral())]
        if kind == "level":
            tokens.expect("(")
            details = [self.formulas.known("measure")]
            tokens.expect(")")
        while kind == "relation" and tokens.accept("|"):
            details = sorted({*details, tokens.expect("converse", "equal")})
        self.formulas.bindings[name] = Binding(kind, name)
        return PlainParameter(name, kind, tuple(details))

    def arguments(self) -> dict[str, str]:
        """The sort of each argument."""
        if not self.tokens.accept("(") or self.tokens.accept(")"):
            return {}
        arguments = dict(self.tokens.listed(self.argument))
        self.tokens.expect(")")
        return arguments

    def argument(self) -> tuple[str, str]:
        name, sort = self.new_name(), self.sort()
        self.formulas.bindings[name] = Binding("argument", name, self.arities[sort])
        return name, sort

    def new_name(self) -> str:
        is_new = self.tokens.peek()[:1].isupper() and not self.formulas.kind()
        self.tokens.need(is_new, "a new capital name")
        name = self.tokens.name()
        self.tokens.expect(":")
        return name

    def sort(self) -> str:
        name = self.tokens.name()
        require(name in self.arities, f"{name} is an undeclared sort")
        return name

    def sorts(self) -> list[str]:
        self.tokens.expect(":")
        sorts = self.tokens.listed(self.sort)
        self.tokens.expect("=")
        return sorts

    def condition(self) -> Syntax:
        return self.formulas.formula() if self.tokens.accept("if") else TRUE

    def options(self, *others: str) -> tuple[int, set[str]]:
        """The cost, and the words that were given. Weights and templates have no bearing on Z."""
        tokens, cost, flags = self.tokens, 1, set[str]()
        while tokens.peek():
            option = tokens.expect("cost", "weight", *TEMPLATES, *others)
            require(option not in flags, f"the option {option} is given twice")
            flags.add(option)
            if option == "cost":
                cost = int(tokens.numeral())
                flags |= {"each"} if tokens.accept("each") else set()
            elif option == "weight":
                tokens.numeral()
                tokens.accept("each")
            elif option in TEMPLATES:
                tokens.text()
        return cost, flags


def checked(declared: PlainDeclaration) -> PlainDeclaration:
    """Every form must be more complex than its children, and `commutative` must be true."""
    name, is_variadic = declared.name, declared.shape in VARIADIC
    least = 0 if is_variadic or len(declared.arguments) >= 2 else 1
    require(declared.cost >= least, f"{name} cannot cost {declared.cost}")
    require(is_variadic or not declared.is_cost_each, f"{name} cannot have a cost for each child")
    if declared.shape == "commutative":
        truth = truth_table(declared)
        is_symmetric = truth is not None and truth[True, False] == truth[False, True]
        is_alike = (
            len(set(declared.child_sorts)) == 1 and declared.child_arities[0] == declared.arity
        )
        require(is_symmetric and is_alike, f"{name} is not commutative")
    return declared
