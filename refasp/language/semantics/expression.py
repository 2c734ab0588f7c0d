"""Putting a meaning into a logic: finding a form with the same value in every scene.

The one exception is a bound on a measure, as in "older than 40". A logic that cannot state it
gets the list of the domain's values that pass.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from typing import TypeAlias, assert_never

from refasp.core.logic import syntax
from refasp.core.logic.forms import Form, Label, Tree
from refasp.core.logic.genx import DETERMINERS, UNORDERED, joined
from refasp.core.logic.signature import child_sorts
from refasp.core.logic.syntax import EQUAL
from refasp.language.semantics import meanings
from refasp.language.semantics.meanings import as_set, is_set, path_of, unwrapped
from refasp.language.semantics.number import Number, Numbers, sizes, with_number
from refasp.language.semantics.shapes import Shapes, is_hole
from refasp.language.semantics.values import SceneValues

_Bindings: TypeAlias = dict[int, Form]


class Expression:
    """Expresses the meanings of one reading, whose nouns had these `numbers`.

    `variants` gives the ways to put a meaning, in the order that they are to be tried.
    """

    def __init__(
        self,
        shapes: Shapes,
        scene: SceneValues,
        variants: Callable[[Form], Iterable[Form]],
        numbers: Numbers | None = None,
    ) -> None:
        self._shapes = shapes
        self._scene = scene
        self._variants = variants
        self._numbers = numbers or {}
        self._found: dict[tuple[Form, str, bool], Tree | None] = {}

    def obstacle(self, meaning: Form) -> Form:
        """The innermost part to blame, once a meaning has turned out to have no form."""
        failed = {key[0] for key, tree in self._found.items() if tree is None}
        expressed = {key[0] for key, tree in self._found.items() if tree is not None}
        blamed = (failed - expressed).intersection(meanings.parts(meaning))
        least = min(blamed, default=meaning)
        has_articles = self._shapes.is_set(self._shapes.logic.root)
        return unwrapped(least) if is_set(least) and not has_articles else least

    def written(self, meaning: Form) -> Tree | None:
        """A form of the root sort, or for a predicate one of the first sort that can say it."""
        shapes, logic = self._shapes, self._shapes.logic
        if meanings.arity(meaning) != logic.arities[logic.root]:
            return None
        is_predicate = meanings.arity(meaning) == 1 and not is_set(meaning)
        sorts = [
            sort
            for sort in shapes.signature.sorts
            if is_predicate and shapes.phrase_op(sort) == meanings.PREDICATE_PHRASE
        ]
        trees = (self._express(meaning, sort, False) for sort in sorts or [logic.root])
        return next(filter(None, trees), None)

    def _express(self, meaning: Form, sort: str, is_landmark: bool) -> Tree | None:
        key = meaning, sort, is_landmark
        if key not in self._found:
            self._found[key] = None  # rewriting may lead back here
            self._found[key] = self._best(meaning, sort, is_landmark)
        return self._found[key]

    def _best(self, meaning: Form, sort: str, is_landmark: bool) -> Tree | None:
        """The first tree that suits the noun, or else the first.

        Only "the" is said of any number of things. Another determiner is kept if the logic has it.
        """
        number = self._numbers.get(meaning)
        if self._shapes.is_set(sort):
            meaning = as_set(meaning)
        elif is_set(meaning):
            meaning = unwrapped(meaning)
        first = None
        for variant in self._variants(meaning):
            for declaration, tree in self._trees(variant, sort, is_landmark):
                if variant.op not in DETERMINERS or isinstance(declaration, syntax.Variadic):
                    return first or tree
                if self._shapes.signature.inflections and tree.op == "the":
                    tree = with_number(tree, number, is_landmark)
                if variant.op == meaning.op != "the":
                    return tree
                if self._suits(declaration, tree, variant, number, is_landmark):
                    return tree
                first = first or tree
        return first

    def _suits(
        self,
        declaration: syntax.Operator | syntax.Mark,
        tree: Tree,
        meaning: Form,
        number: Number | None,
        is_landmark: bool,
    ) -> bool:
        """Whether a determiner may stand before so many things as the noun's number promises."""
        if number is None:
            samples = [self._scene.value(meaning)]
        else:
            samples = [self._scene.sample(size) for size in sizes(number, is_landmark)]
        permits, arity = self._scene.evaluator.permits, len(tree.children)
        return all(permits(declaration, tree.label, [each] * arity) for each in samples)

    def _trees(
        self, meaning: Form, sort: str, is_landmark: bool
    ) -> Iterator[tuple[syntax.Declaration, Tree]]:
        is_below = is_landmark or (
            meaning.op in meanings.RELATIONAL and not meanings.is_identity(meaning)
        )
        is_phrase = meaning.op in meanings.PHRASES
        for index in meaning.label[:1] if is_phrase else self._shapes.by_head.get(meaning.op, ()):
            declaration = self._shapes.logic.declarations[index]
            if self._shapes.signature.declaration(sort, declaration.name) is not declaration:
                continue
            for label, children in self._matches(index, declaration, meaning):
                sorts = child_sorts(declaration, len(children))
                trees = []
                for child, child_sort in zip(children, sorts, strict=True):
                    if (tree := self._express(child, child_sort, is_below)) is None:
                        break
                    trees.append(tree)
                else:
                    yield declaration, Tree(declaration.name, tuple(trees), label)

    def _matches(
        self, index: int, declaration: syntax.Declaration, meaning: Form
    ) -> Iterator[tuple[Label, Sequence[Form]]]:
        """Each label and arguments with which a declaration has this meaning."""
        if meaning.op in meanings.PHRASES or isinstance(declaration, syntax.Variadic):
            yield meaning.label[1:], meaning.children
            return
        arity = len(child_sorts(declaration, 0))
        for parts in product(*(self._labels(each, meaning) for each in declaration.parameters)):
            label = sum(parts, ())
            shape = self._shapes.shape(index, label)
            if shape is None or not self._has_levels(declaration, parts):
                continue
            for bound in _unified(shape, meaning, {}):
                if len(bound) == arity:
                    yield label, [bound[each] for each in range(arity)]

    def _labels(self, parameter: syntax.Parameter, meaning: Form) -> list[Label]:
        """The values of a parameter that the top of a meaning mentions."""
        nodes = [meaning, *meaning.children]
        measures = self._scene.measures
        match parameter.kind:
            case "property":
                found = [node.label for node in nodes if node.op == "is"]
            case "category":
                found = [n.label for n in nodes if n.op == "is" and n.label[0] not in measures]
            case "relation":
                found = [(name,) for name in _relation_labels(parameter, nodes)]
            case "measure":
                names = (each for node in nodes if node.op != "is" for each in node.label)
                found = [(each,) for each in names if each in measures]
            case "level":
                found = [node.label[-1:] for node in nodes if node.op == "level"]
            case "integer":
                low, high = parameter.low, parameter.high
                said = [each for node in nodes for each in node.label if isinstance(each, int)]
                near = [each + step for each in said for step in (0, -1, 1)]
                # A number past the domain's size can be written, and is merely false.
                found = [(n,) for n in near if low <= n and (high is None or n <= high)]
            case "object" | "attribute" | "ternary":
                found = []
            case _:
                assert_never(parameter.kind)
        return list(dict.fromkeys(found))

    def _has_levels(
        self, declaration: syntax.Operator | syntax.Mark, parts: Sequence[Label]
    ) -> bool:
        labels = {each.name: part for each, part in zip(declaration.parameters, parts, strict=True)}
        return all(
            labels[each.measure] + labels[each.name] in self._scene.domain.properties
            for each in declaration.parameters
            if each.measure
        )


def _relation_labels(parameter: syntax.Parameter, nodes: list[Form]) -> Iterator[str]:
    for path in filter(None, (path_of(each) for each in nodes if each.op in meanings.RELATIONAL)):
        if path.relation != EQUAL or parameter.with_equal:
            yield path.relation
        if path.relation != EQUAL and parameter.with_converse:
            yield syntax.CONVERSE + path.relation


def _unified(shape: Form, meaning: Form, bound: _Bindings) -> Iterator[_Bindings]:
    """Each way to fill the holes of a shape so that it is the meaning."""
    if is_hole(shape):
        if bound.get(shape.label[0], meaning) == meaning:
            yield bound | {shape.label[0]: meaning}
    elif (shape.op, shape.label) == (meaning.op, meaning.label):
        for children in _arrangements(meaning, len(shape.children)):
            yield from _unified_all(shape.children, children, bound)


def _unified_all(
    shapes: Sequence[Form], children: Sequence[Form], bound: _Bindings
) -> Iterator[_Bindings]:
    if not shapes:
        yield bound
        return
    for more in _unified(shapes[0], children[0], bound):
        yield from _unified_all(shapes[1:], children[1:], more)


def _arrangements(meaning: Form, arity: int) -> Iterator[Sequence[Form]]:
    """The children. For a binary operator, an unordered list parts into one and the rest."""
    children = meaning.children
    if meaning.op in UNORDERED and arity == 2:
        for index, child in enumerate(children):
            rest = joined(meaning.op, children[:index] + children[index + 1 :])
            yield child, rest
            yield rest, child
    elif len(children) == arity:
        yield children
