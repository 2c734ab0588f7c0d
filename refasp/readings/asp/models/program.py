"""A logic as the facts and rules that encodings/forms.lp takes, laid out to be read."""

from refasp.core.logic.source.printing import declaration_text
from refasp.core.logic.syntax import EQUAL, Logic, Mark, Operator, Truth, Variadic
from refasp.readings.asp.compiler.arithmetic import Calculator
from refasp.readings.asp.compiler.comparisons import Dialect
from refasp.readings.asp.compiler.formulas import Translator
from refasp.readings.asp.compiler.helpers import Subject
from refasp.readings.asp.compiler.names import Unique, identifiers, rule, term


class TreeProgram:
    """`declarations` has the one that each constant's name stands for.

    `sorts` has the constant for each sort, `words` the domain's words that formulas name outright,
    and `helpers` the predicates that were made for subformulas.
    """

    def __init__(
        self, logic: Logic, without: frozenset[str], calculator: Calculator | None
    ) -> None:
        self._logic = logic
        self._without = without
        self._dialect = Dialect(is_weighted=False, calculator=calculator)
        sorts, names = Unique(), Unique()
        self.sorts = {sort: sorts.constant(sort) for sort in logic.sorts}
        every_name = dict.fromkeys(each.name for each in logic.declarations)
        self._names = {name: names.constant(name) for name in every_name}
        self.declarations = {
            identifier: each
            for identifier, each in zip(identifiers(logic), logic.declarations, strict=True)
            if each.name not in without
        }
        self.words: set[str] = set()
        self.helpers: set[str] = set()
        self.text = "\n\n".join("\n".join(lines) for lines in self._paragraphs()) + "\n"

    def _paragraphs(self) -> list[list[str]]:
        arities = (f"sort_arity({self.sorts[x]},{n})." for x, n in self._logic.arities.items())
        paragraphs = [[f"root({self.sorts[self._logic.root]}).", " ".join(arities)], self._slots()]
        if EQUAL in self._without:
            paragraphs.append(["without(equal)."])
        for op, declaration in self.declarations.items():
            comment = f"% {declaration_text(declaration, with_templates=False)}"
            if isinstance(declaration, Variadic):
                paragraphs.append([comment, *self._variadic(op, declaration)])
            else:
                paragraphs.append([comment, *self._with_formulas(op, declaration)])
        return paragraphs

    def _slots(self) -> list[str]:
        if all(each.cost for each in self.declarations.values()):
            return ["% Every node adds to the complexity.", "slot(1..m)."]
        reason = "% A free node has two children or more, so such nodes are fewer than leaves."
        return [reason, "slot(1..2*m-1)."]

    def _variadic(self, op: str, declaration: Variadic) -> list[str]:
        cost = "cost_each" if declaration.is_cost_each else "cost"
        child_sort = self.sorts[declaration.child_sort]
        facts = [
            f"variadic({op},{child_sort},{declaration.operation}).",
            f"{cost}({op},{declaration.cost}).",
        ]
        return [" ".join([self._makes(op, declaration), *facts]), f"constant({op},{op})."]

    def _with_formulas(self, op: str, declaration: Operator | Mark) -> list[str]:
        translator = Translator(declaration, op, self._dialect)
        constant = term(op, translator.parameters.label)
        if isinstance(declaration, Mark):
            facts = [f"mark({op},{host})." for host in self._hosts(declaration)]
            arguments = [f"hosts({translator.arguments[0]},Slot)"]
        else:
            facts = [self._makes(op, declaration), *self._takes(op, declaration)]
            arguments = [f"argument(Slot,{n},{x})" for n, x in enumerate(translator.arguments, 1)]
        subject = Subject([f"label(Slot,{constant})", *arguments], ["Slot"])
        lines = [" ".join([*facts, f"cost({op},{declaration.cost})."])]
        lines.append(rule(f"constant({constant},{op})", translator.parameters.ranges))
        if isinstance(declaration, Operator):
            member, body = translator.membership(declaration.value, subject)
            lines.append(rule(f"holds(Slot,{member})", body))
        if declaration.condition != Truth(True):
            lines.append(rule("", translator.condition(declaration.condition, False, subject)))
        self.words |= translator.words
        self.helpers |= translator.predicates
        return [*lines, *translator.helpers, *translator.tables]

    def _hosts(self, mark: Mark) -> list[str]:
        return [
            op
            for op, each in self.declarations.items()
            if isinstance(each, Variadic) and (each.name, each.arity) == (mark.host, mark.arity)
        ]

    def _makes(self, op: str, declaration: Operator | Variadic) -> str:
        sorts = ";".join(self.sorts[sort] for sort in declaration.sorts)
        pool = f"({sorts})" if len(declaration.sorts) > 1 else sorts
        return f"operator({op},{self._names[declaration.name]},{pool})."

    def _takes(self, op: str, declaration: Operator) -> list[str]:
        arguments = enumerate(declaration.arguments, 1)
        facts = [f"takes({op},{index},{self.sorts[each.sort]})." for index, each in arguments]
        return [*facts, f"commutative({op})."] if declaration.is_commutative else facts
