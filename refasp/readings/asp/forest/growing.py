"""Running encodings/forest.lp, and reading its answer set as a Forest."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from clingo import Control, Number, Symbol, Tuple_, parse_term

from refasp.core.forest.graph import Edge, Forest, Node, Partitions
from refasp.core.forest.kinds import Kind, Role, kinds_of
from refasp.core.logic.forms import Label
from refasp.core.logic.syntax import Operator, Variadic
from refasp.core.problem import Problem
from refasp.readings.asp.compiler.numbering import NumberedDomain
from refasp.readings.asp.forest.program import ForestProgram
from refasp.readings.asp.solver import encoding_text

# An atom ends where the next begins, or where the tuple of them all ends.
_ATOM = re.compile(r"(\w+)\((\d+,\d+,\d+),?(.*?)\)(?=,(?:top|apply|pair|branch)\(|,?\)$)")
_INTEGER = re.compile(r"\d+")


class ForestGrower:
    """Grows the forests of one problem. Each partition must have at most 30 classes.

    The objects of each of the `groups` are taken as one, which counts for all of them. No formula
    of the logic may notice that, and each group must lie within one scene and one class.
    """

    def __init__(
        self, problem: Problem, partitions: Partitions, groups: Sequence[Sequence[str]]
    ) -> None:
        self._partitions = partitions
        self._kinds = kinds_of(problem.logic)
        self._numbering = numbering = NumberedDomain(problem.domain)
        program = ForestProgram(self._kinds, problem.without, numbering.calculator)
        facts = [
            *numbering.facts(groups, program.words),
            *_class_facts(partitions, groups, numbering),
            *numbering.target_facts(groups),
        ]
        self._input = "\n".join([*facts, program.text])
        self._head = cache(self._decoded_head)
        self._operands = cache(self._find_operands)
        # With one object for each node, look-ups are quicker and far more of them hit the cache.
        self._node = cache(Node)
        self._read_node = cache(self._parsed_node)

    def grow(self, complexities: range) -> Iterator[Forest]:
        """Forests share most of their nodes, so several cost little more than the last alone."""
        roots: list[Node] = []
        edges: dict[Node, list[Edge]] = {}
        for predicate, numbers, rest in _ATOM.findall(self._answer_set(complexities)):
            node = self._read_node(numbers)
            if predicate == "top":
                roots.append(node)
            else:
                edges.setdefault(node, []).append(self._edge(predicate, node, rest))
        for alternatives in edges.values():
            alternatives.sort()
        for complexity in complexities:
            own = tuple(sorted(root for root in roots if root.size == complexity))
            yield Forest(complexity, own, _reached(own, edges), self._partitions, self._kinds)

    def _answer_set(self, complexities: range) -> str:
        control = Control(["--warn=none", "-c", f"m={complexities[-1]}"])
        control.add(f"complexity({complexities[0]}..m).")
        control.add(encoding_text("forest.lp"))
        control.add(self._input)
        stages: list[list[tuple[str, list[Symbol]]]]
        stages = [[("base", []), ("meaning", [Number(0)])], [("plan", [])]]
        for size in map(Number, range(1, complexities.stop)):
            stages += [[("ask", [size]), ("meaning", [size])], [("grow", [size])]]
        stages.append([("back", [])])
        for stage in stages:
            control.ground(stage, self._numbering.calculator)
        with control.solve(yield_=True) as handle:
            # One tuple is printed in far less time than its members are, one by one.
            return str(Tuple_(next(iter(handle)).symbols(shown=True)))

    def _parsed_node(self, numbers: str) -> Node:
        kind, size, value = map(int, numbers.split(","))
        return self._node(size, value, kind)

    def _edge(self, predicate: str, node: Node, arguments: str) -> Edge:
        if predicate == "pair":
            head, size, left, right = arguments.rsplit(",", 3)
            op, label, left_kind, right_kind, cost = self._operands(node.kind, head)
            first = self._node(int(size), int(left), left_kind)
            second = self._node(node.size - cost - first.size, int(right), right_kind)
            return Edge(op, label, (first, second))
        if predicate == "apply":
            head, kind, size, value = arguments.rsplit(",", 3)
            op, label, _ = self._head(head)
            return Edge(op, label, (self._node(int(size), int(value), int(kind)),))
        head, _, listed = arguments.rpartition("nil")
        op, label, kinds = self._head(head.rstrip("(").removesuffix(","))
        numbers = list(map(int, _INTEGER.findall(listed)))
        return Edge(op, label, tuple(map(self._node, numbers[::2], numbers[1::2], kinds)))

    def _decoded_head(self, head: str) -> tuple[str, Label, list[int]]:
        """The edge's operator and label, and the kinds of an ordered operator's children."""
        if head == "none":
            return "", (), []
        number, terms = parse_term(head).arguments
        declaration = self._kinds.logic.declarations[number.number]
        if isinstance(declaration, Variadic):
            return "", (), []
        label = self._numbering.label(declaration.parameters, terms.arguments)
        if not isinstance(declaration, Operator):
            return declaration.name, label, []
        kinds = [self._kinds.number[Kind(Role.SORT, (x.sort,))] for x in declaration.arguments]
        return "" if declaration.is_commutative else declaration.name, label, kinds

    def _find_operands(self, number: int, head: str) -> tuple[str, Label, int, int, int]:
        """A pair's operator and label, the kinds of its two children, and what it adds to them."""
        kind = self._kinds.listed[number]
        if kind.role is Role.BAG:
            item, items = (
                self._kinds.number[kind._replace(role=x)] for x in (Role.ITEM, Role.ITEMS)
            )
            return "", (), item, items, self._kinds.cost_of_each(kind)
        op, label, (left, right) = self._head(head)
        cost = self._kinds.logic.declarations[parse_term(head).arguments[0].number].cost
        return op, label, left, right, cost


def _class_facts(
    partitions: Partitions, groups: Sequence[Sequence[str]], numbering: NumberedDomain
) -> Iterator[str]:
    merged = {name for group in groups for name in group[1:]}
    for arity, classes in partitions.items():
        for index, block in enumerate(classes):
            points = sorted(block - merged if arity == 1 else block)
            yield from (f"bit({arity},{numbering.point(x, arity)},{1 << index})." for x in points)


def _reached(roots: Iterable[Node], edges: dict[Node, list[Edge]]) -> dict[Node, list[Edge]]:
    reached: dict[Node, list[Edge]] = {}
    pending = set(roots)
    while pending:
        reached |= {node: edges.get(node, []) for node in pending}
        below = {child for node in pending for edge in reached[node] for child in edge.children}
        pending = below - reached.keys()
    return reached
