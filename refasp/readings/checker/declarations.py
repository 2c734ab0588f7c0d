"""Reading one `op` or `mark` statement."""

from typing import Any

from .errors import require
from .formulas import Binding, FormulaReader
from .shapes import truth_table
from .syntax import TRUE, VARIADIC, PlainDeclaration, PlainParameter, Syntax
from .tokens import Tokens

KINDS = ("property", "category", "relation", "measure", "level", "object")
TEMPLATES = ("text", "latex", "english")


class DeclarationReader:
    """Reads what follows the keyword."""

    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        self.formulas = FormulaReader(tokens, {})

    def operator(self) -> tuple[PlainDeclaration, list[str]]:
        """The declaration, and its sorts."""
        name, parameters = self.tokens.name(), self.parameters()
        if self.tokens.peek(2) == "..." and not parameters:
            return self.variadic(name)
        arguments, sorts = self.arguments(), self.sorts()
        (_, body), condition = self.formulas.set(), self.condition()
        cost, flags = self.options("commutative")
        shape = "commutative" if "commutative" in flags else "ordered"
        child_sorts = tuple(arguments.values())
        declared = PlainDeclaration(
            name,
            shape,
            child_sorts,
            cost,
            "each" in flags,
            parameters,
            tuple(arguments),
            body,
            condition,
        )
        return checked(declared), sorts

    def variadic(self, name: str) -> tuple[PlainDeclaration, list[str]]:
        self.tokens.expect("(")
        child_sort = self.tokens.name()
        self.tokens.expect("...")
        self.tokens.expect(")")
        sorts, shape, (cost, flags) = self.sorts(), self.tokens.expect(*VARIADIC), self.options()
        return checked(PlainDeclaration(name, shape, (child_sort,), cost, "each" in flags)), sorts

    def mark(self) -> PlainDeclaration:
        name, parameters, arguments = self.tokens.name(), self.parameters(), self.arguments()
        require(len(arguments) == 1, f"the mark {name} needs one argument")
        ((argument, host),) = arguments.items()
        body, condition, (cost, flags) = ("in", argument, 0), self.condition(), self.options()
        declared = PlainDeclaration(
            name, "mark", (host,), cost, "each" in flags, parameters, (argument,), body, condition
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
        name, sort = self.new_name(), self.tokens.name()
        self.formulas.bindings[name] = Binding("argument", name)
        return name, sort

    def new_name(self) -> str:
        is_new = self.tokens.peek()[:1].isupper() and not self.formulas.kind()
        self.tokens.need(is_new, "a new capital name")
        name = self.tokens.name()
        self.tokens.expect(":")
        return name

    def sorts(self) -> list[str]:
        self.tokens.expect(":")
        sorts = self.tokens.listed(self.tokens.name)
        self.tokens.expect("=")
        return sorts

    def condition(self) -> Syntax:
        return self.formulas.formula() if self.tokens.accept("if") else TRUE

    def options(self, *others: str) -> tuple[int, set[str]]:
        """The cost, and the words that were given. How a form is printed has no bearing here."""
        tokens, cost, flags = self.tokens, 1, set[str]()
        while tokens.peek():
            option = tokens.expect("cost", *TEMPLATES, *others)
            require(option not in flags, f"the option {option} is given twice")
            flags.add(option)
            if option == "cost":
                cost = int(tokens.numeral())
                flags |= {"each"} if tokens.accept("each") else set()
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
        require(is_symmetric and len(set(declared.child_sorts)) == 1, f"{name} is not commutative")
    return declared
