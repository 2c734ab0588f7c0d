"""Reading a logic file."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from .errors import InvalidError, require
from .shapes import truth_table
from .syntax import TRUE, VARIADIC, PlainDeclaration, PlainLogic, PlainParameter, Syntax, negation
from .text import NUMERAL, exact, normal

TOKEN = re.compile(
    r"""[\s\ufeff]+ | %[^\n]*
      | ( "(?:[^"\\\n]|\\.)*"
        | [0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?
        | [^\W\d][\w\u0300-\u036f]*
        | <-> | -> | != | <= | >= | \.\.\.? | . )""",
    re.VERBOSE,
)
ASCII = {
    "¬": "~", "∧": "&", "∨": "|", "→": "->", "↔": "<->", "∃": "exists", "∀": "forall",
    "≤": "<=", "≥": ">=", "≠": "!=",
}  # fmt: skip
SETS = ("argument", "property", "category")


class LogicParser:
    """Reads a logic file that extends nothing, by recursive descent."""

    def __init__(self, text: str) -> None:
        self.tokens = [ASCII.get(each, each) for each in TOKEN.findall(normal(text)) if each]
        self.position = 0
        # The kind of each name in scope: a parameter's kind, "argument" or "variable".
        self.kinds: dict[str, str] = {}

    def peek(self, ahead: int = 0) -> str:
        index = self.position + ahead
        return self.tokens[index] if index < len(self.tokens) else ""

    def next(self) -> str:
        require(self.peek(), "the logic ends too soon")
        self.position += 1
        return self.tokens[self.position - 1]

    def accept(self, token: str) -> bool:
        if self.peek() != token:
            return False
        self.position += 1
        return True

    def expect(self, *choices: str) -> str:
        self.need(self.peek() in choices, " or ".join(choices))
        return self.next()

    def need(self, truth: object, wanted: str) -> None:
        if not truth:
            before = " ".join(self.tokens[max(0, self.position - 6) : self.position])
            raise InvalidError(f"the logic needs {wanted} after `{before}`, not `{self.peek()}`")

    def listed(self, read: Callable[[], Any]) -> list[Any]:
        items = [read()]
        while self.accept(","):
            items.append(read())
        return items

    def name(self) -> str:
        self.need(re.match(r"[^\W\d]", self.peek()), "a name")
        return self.next()

    def text(self) -> str:
        """A name or a string."""
        if not re.fullmatch('".*"', self.peek()):
            return self.name()
        return re.sub(r'\\(["\\])', r"\1", self.next()[1:-1])

    def numeral(self) -> str:
        sign = "-" if self.accept("-") else ""
        self.need(NUMERAL.fullmatch(self.peek()), "a numeral")
        return sign + self.next()

    def known(self, *kinds: str) -> str:
        self.need(self.kinds.get(self.peek()) in kinds, f"a declared {' or '.join(kinds)}")
        return self.next()

    # ---- Statements ----

    def logic(self) -> PlainLogic:
        require(
            self.peek() != "extends", "the logic extends another: give what `refasp logic` prints"
        )
        sorts, roots = [], []
        operators: dict[tuple[str, str], PlainDeclaration] = {}
        marks: dict[tuple[str, str], PlainDeclaration] = {}
        while self.peek():
            keyword = self.expect("sort", "root", "op", "mark")
            if keyword == "sort":
                sorts += self.listed(self.name)
            elif keyword == "root":
                roots.append(self.name())
            else:
                declared, owners = self.operator() if keyword == "op" else self.mark()
                check_declaration(declared)
                table = operators if keyword == "op" else marks
                for key in ((owner, declared.name) for owner in owners):
                    require(key not in table, f"{declared.name} is declared twice")
                    table[key] = declared
            self.expect(".")
        require(len(roots) == 1, "the logic needs one root")
        logic = PlainLogic(roots[0], operators, marks)
        check_logic(logic, sorts)
        return logic

    def operator(self) -> tuple[PlainDeclaration, list[str]]:
        """The declaration, and its sorts."""
        name, parameters = self.name(), self.parameters()
        if self.peek(2) == "..." and not parameters:
            return self.variadic(name)
        arguments = []
        if self.accept("("):
            arguments = self.listed(self.argument) if self.peek() != ")" else []
            self.expect(")")
        self.expect(":")
        sorts = self.listed(self.name)
        self.expect("=")
        value, condition, options = self.set(), self.condition(), self.options()
        shape = "commutative" if "commutative" in options else "ordered"
        names = tuple(argument for argument, _ in arguments)
        child_sorts = tuple(sort for _, sort in arguments)
        cost = (options["cost"], "each" in options)
        return PlainDeclaration(
            name, shape, parameters, names, child_sorts, *value, condition, *cost
        ), sorts

    def variadic(self, name: str) -> tuple[PlainDeclaration, list[str]]:
        self.expect("(")
        child_sort = self.name()
        for token in ("...", ")", ":"):
            self.expect(token)
        sorts = self.listed(self.name)
        self.expect("=")
        shape, options = self.expect(*VARIADIC), self.options()
        require("commutative" not in options, f"{name} is variadic, and so not commutative")
        cost = (options["cost"], "each" in options)
        return PlainDeclaration(name, shape, (), (), (child_sort,), "x", TRUE, TRUE, *cost), sorts

    def mark(self) -> tuple[PlainDeclaration, list[str]]:
        """The declaration, and its host."""
        name, parameters = self.name(), self.parameters()
        self.expect("(")
        argument, host = self.argument()
        self.expect(")")
        condition, options = self.condition(), self.options()
        require("commutative" not in options, f"{name} is a mark, and so not commutative")
        value, cost = ("x", ("in", argument, "x")), (options["cost"], "each" in options)
        mark = PlainDeclaration(
            name, "mark", parameters, (argument,), (host,), *value, condition, *cost
        )
        return mark, [host]

    def parameters(self) -> tuple[PlainParameter, ...]:
        self.kinds = {}
        if not self.accept("["):
            return ()
        parameters = self.listed(self.parameter)
        self.expect("]")
        return tuple(parameters)

    def parameter(self) -> PlainParameter:
        name = self.new_name()
        details: list[Any] = []
        if self.peek() == "-" or self.peek()[:1].isdigit():
            kind, low = "integer", int(self.numeral())
            self.expect("..")
            details = [low, "size" if self.accept("size") else int(self.numeral())]
        else:
            kind = self.expect("property", "category", "relation", "measure", "level", "object")
        if kind == "level":
            self.expect("(")
            details = [self.known("measure")]
            self.expect(")")
        while kind == "relation" and self.accept("|"):
            details = sorted({*details, self.expect("converse", "equal")})
        self.kinds[name] = kind
        return PlainParameter(name, kind, tuple(details))

    def argument(self) -> tuple[str, str]:
        name = self.new_name()
        self.kinds[name] = "argument"
        return name, self.name()

    def new_name(self) -> str:
        self.need(self.peek()[:1].isupper() and self.peek() not in self.kinds, "a new capital name")
        name = self.name()
        self.expect(":")
        return name

    def condition(self) -> Syntax:
        return self.formula() if self.accept("if") else TRUE

    def options(self) -> dict[str, int]:
        """Only `cost` has an amount. Those that say how to print have no bearing here."""
        options = {}
        while self.peek() != ".":
            option = self.expect("cost", "commutative", "text", "latex", "english")
            require(option not in options, f"the option {option} is given twice")
            options[option] = int(self.numeral()) if option == "cost" else 0
            if option == "cost" and self.accept("each"):
                options["each"] = 0
            if option in ("text", "latex", "english"):
                self.text()
        return {"cost": 1} | options

    # ---- Sets and formulas ----

    def set(self) -> tuple[str, Syntax]:
        """The variable and the body of { x | … }. The name of a set, A, is { x | A(x) }."""
        if not self.accept("{"):
            return "x", ("in", self.known(*SETS), "x")
        variable = self.name()
        self.expect("|")
        body = self.binding([variable])
        self.expect("}")
        return variable, body

    def binding(self, variables: list[str]) -> Syntax:
        require(not any(each[0].isupper() for each in variables), "a variable has a capital")
        outside = self.kinds
        self.kinds = outside | dict.fromkeys(variables, "variable")
        body = self.formula()
        self.kinds = outside
        return body

    def formula(self) -> Syntax:
        left = self.implication()
        return ("iff", left, self.formula()) if self.accept("<->") else left

    def implication(self) -> Syntax:
        left = self.disjunction()
        return negation(("and", left, negation(self.implication()))) if self.accept("->") else left

    def disjunction(self) -> Syntax:
        left = self.conjunction()
        while self.accept("|"):
            left = negation(("and", negation(left), negation(self.conjunction())))
        return left

    def conjunction(self) -> Syntax:
        left = self.unary()
        while self.accept("&"):
            left = ("and", left, self.unary())
        return left

    def unary(self) -> Syntax:
        if self.accept("~"):
            return negation(self.unary())
        if self.accept("("):
            formula = self.formula()
            self.expect(")")
            return formula
        if self.peek() not in ("exists", "forall"):
            return self.atom()
        is_universal, variables = self.next() == "forall", self.listed(self.name)
        self.expect(":")
        formula = self.binding(variables)
        if is_universal:
            formula = negation(formula)
        for variable in reversed(variables):
            formula = ("exists", variable, formula)
        return negation(formula) if is_universal else formula

    def atom(self) -> Syntax:
        kind, following = self.kinds.get(self.peek()), self.peek(1)
        if following == ":":
            attribute, _ = self.text(), self.next()
            value = self.numeral() if re.match("[-0-9]", self.peek()) else self.text()
            return ("has", attribute, value, *self.terms(1))
        if following == "(" and kind in SETS:
            return ("in", self.next(), *self.terms(1))
        if following == "(" and self.peek(3) == ",":
            word, terms = self.word("relation"), self.terms(2)
            return ("same", *terms) if word == ("word", "equal") else ("related", word, *terms)
        if following in ("=", "!=") and kind in ("variable", "object"):
            left, sign, right = self.next(), self.next(), self.known("variable", "object")
            return ("same", left, right) if sign == "=" else ("not", ("same", left, right))
        if following != "(" and self.peek() in ("true", "false"):
            return TRUE if self.next() == "true" else ("not", TRUE)
        first = self.sum()
        return ("compare", self.expect("=", "!=", "<", "<=", ">", ">="), first, self.sum())

    def word(self, kind: str) -> Syntax:
        return (
            ("parameter", self.known(kind)) if self.peek()[:1].isupper() else ("word", self.text())
        )

    def terms(self, arity: int) -> list[str]:
        self.expect("(")
        terms = self.listed(lambda: self.known("variable", "object"))
        self.need(len(terms) == arity, f"{arity} terms in all")
        self.expect(")")
        return terms

    def sum(self) -> Syntax:
        left = self.number()
        while self.peek() in ("+", "-"):
            left = ("arithmetic", self.next(), left, self.number())
        return left

    def number(self) -> Syntax:
        if self.accept("#"):
            return ("count", *self.set())
        if re.match("[-0-9]", self.peek()):
            numeral = ("numeral", exact(self.numeral()))
            return ("arithmetic", "*", numeral, self.number()) if self.accept("*") else numeral
        if self.peek(1) == "(":
            return ("measure", self.word("measure"), *self.terms(1))
        return ("size",) if self.accept("size") else ("parameter", self.known("integer", "level"))


def check_declaration(declared: PlainDeclaration) -> None:
    """Every form must be more complex than its children, and `commutative` must be true."""
    name, is_variadic = declared.name, declared.shape in VARIADIC
    least = 0 if is_variadic or len(declared.arguments) >= 2 else 1
    require(declared.cost >= least, f"{name} cannot cost {declared.cost}")
    require(is_variadic or not declared.is_cost_each, f"{name} cannot have a cost for each child")
    if declared.shape == "commutative":
        truth = truth_table(declared)
        is_symmetric = truth is not None and truth[True, False] == truth[False, True]
        require(is_symmetric and len(set(declared.child_sorts)) == 1, f"{name} is not commutative")


def check_logic(logic: PlainLogic, sorts: list[str]) -> None:
    """Every sort is declared, and a tree has one reading."""
    require(logic.root in sorts, f"the sort {logic.root} is not declared")
    for (sort, name), declared in logic.operators.items():
        require({sort, *declared.child_sorts} <= set(sorts), f"{name} has an undeclared sort")
        for host, mark in logic.marks:
            if host == name and declared.shape in VARIADIC:
                is_taken = mark == host or (declared.child_sorts[0], mark) in logic.operators
                require(not is_taken, f"{mark} is both a mark and an operator under {host}")
