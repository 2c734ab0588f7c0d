"""The entries for those operators of a logic that are said in their own words."""

from collections.abc import Iterator
from itertools import islice, product
from typing import assert_never

from refasp.core.logic import syntax
from refasp.core.logic.forms import Label, Tree
from refasp.core.logic.signature import child_sorts
from refasp.language import meanings, phrases
from refasp.language.inflection import third_person
from refasp.language.parsing.categories import variable
from refasp.language.parsing.own import ANYTHING, FIRST, Own, being
from refasp.language.phrasebook import Phrasebook
from refasp.language.phrases import Frame, PhraseKind, Slot, Use
from refasp.language.shapes import Shapes
from refasp.language.values import SceneValues
from refasp.language.words import last_word

# An operator gets entries for this many of its labels, and an integer for this many values.
MOST_LABELS = 2000
_MOST_INTEGERS = 50
# The logic's author chose these words, so they come before the grammar's own reading of them.
_FAVOURED = 6.0

_RESULTS = {
    PhraseKind.SET: ("NP",),
    PhraseKind.NOUN: ("NOM",),
    PhraseKind.VERB: ("VP",),
    PhraseKind.COMPLEMENT: ("PR", "PP"),
}
_ARGUMENTS = {
    Use.SET: "NP[list]",
    Use.NOUN: "NOM",
    Use.SINGULAR: "NOM",
    Use.PLURAL: "NOM",
    Use.INDEFINITE: "NP",
    Use.COMPLEMENT: "PR",
}


def operator_words(shapes: Shapes, scene: SceneValues, book: Phrasebook) -> Iterator[Own]:
    if shapes.is_genx:
        return
    yield Own("(", "(NOM/CLOSE)/NOM", FIRST, -1)
    inner_words: dict[str, str] = {}
    for index, declaration in enumerate(shapes.logic.declarations):
        is_set = not isinstance(declaration, syntax.Mark) and shapes.is_set(declaration.sorts[0])
        arity = len(declaration.arguments) if isinstance(declaration, syntax.Operator) else 0
        arity = 2 if isinstance(declaration, syntax.Variadic) else arity
        are_sets = [*map(shapes.is_set, child_sorts(declaration, arity))]
        for label in _phrased(shapes, index, scene):
            frame = phrases.frame(shapes, book, (index, *label), arity, is_set)
            op = meanings.SET_PHRASE if is_set else meanings.PREDICATE_PHRASE
            node = Tree(op, (), (index, *label))
            yield from _entries(frame, node, are_sets, inner_words)
            if frame.category is PhraseKind.COMPLEMENT and not arity:
                yield _attributive(frame, node, phrases.is_name(declaration))
    for words, category in inner_words.items():
        yield from (Own(each, category, ANYTHING) for each in _with_either_article(words))


def _attributive(frame: Frame, node: Tree, is_name: bool) -> Own:
    """What has no gap may stand before a noun too or, if it is a name, in place of one."""
    words = " ".join(map(str, frame.pieces))
    return Own(words, "N", node, number="sg") if is_name else Own(words, "A", node)


def _phrased(shapes: Shapes, index: int, scene: SceneValues) -> list[Label]:
    """The labels of a declaration, unless the grammar says it by its shape."""
    declaration = shapes.logic.declarations[index]
    has_words = declaration.templates.english is not None
    if isinstance(declaration, syntax.Variadic):
        return [()] if has_words else []
    choices = product(*(_values(each, scene) for each in declaration.parameters))
    labels = [sum(parts, ()) for parts in islice(choices, MOST_LABELS)]
    return [each for each in labels if has_words or shapes.shape(index, each) is None]


def _values(parameter: syntax.Parameter, scene: SceneValues) -> list[Label]:
    domain, is_measure = scene.domain, scene.evaluator.structure.measure
    attributes = dict.fromkeys(attribute for attribute, _ in domain.properties)
    match parameter.kind:
        case "property":
            return list(domain.properties)
        case "category":
            return [each for each in domain.properties if not is_measure(each[0])]
        case "relation":
            names = list(domain.relations)
            names += [syntax.CONVERSE + each for each in names if parameter.with_converse]
            return [(each,) for each in (*names, *([syntax.EQUAL] if parameter.with_equal else []))]
        case "measure":
            return [(each,) for each in attributes if is_measure(each)]
        case "level":
            return [
                *dict.fromkeys((value,) for name, value in domain.properties if is_measure(name))
            ]
        case "object":
            return [(each,) for each in domain.objects]
        case "integer":
            high = len(domain.objects) if parameter.high is None else parameter.high
            return [(each,) for each in range(parameter.low, high + 1)[:_MOST_INTEGERS]]
    assert_never(parameter.kind)


def _entries(
    frame: Frame, node: Tree, are_sets: list[bool], inner: dict[str, str]
) -> Iterator[Own]:
    """The first words take all that follows them in turn, and then whatever stands before them."""
    pieces = frame.pieces
    start = next((n for n, piece in enumerate(pieces) if isinstance(piece, str)), None)
    taken = [*pieces[start + 1 :], *reversed(pieces[:start])] if start is not None else []
    gaps = {piece.argument: n for n, piece in enumerate(taken) if isinstance(piece, Slot)}
    if start is None or len(gaps) < len(are_sets):
        return
    wanted = [
        _ARGUMENTS[piece.use]
        if isinstance(piece, Slot)
        else inner.setdefault(piece, f"W{len(inner)}")
        for piece in taken
    ]
    children = []
    for argument, is_set in enumerate(are_sets):
        is_said_as_set = wanted[gaps[argument]].startswith("NP")
        child = variable(gaps[argument])
        children.append(being(child) if is_said_as_set and not is_set else child)
    words = str(pieces[start])
    forms = {words, third_person(words)} if frame.category is PhraseKind.VERB else {words}
    if last_word(words) in ("all", "both", "few", "many", "most", "several"):
        forms |= {f"{form} of the" for form in forms}
    for category in _RESULTS[frame.category]:
        for position, atom in reversed(list(enumerate(wanted))):
            slash = "/" if position < len(pieces) - start - 1 else "\\"
            category = f"({category}){slash}{atom}"
        for each in sorted(spelling for form in forms for spelling in _with_either_article(form)):
            yield Own(each, category, node._replace(children=tuple(children)), _FAVOURED)


def _with_either_article(words: str) -> list[str]:
    front, _, last = words.rpartition(" ")
    return [f"{front} a", f"{front} an"] if last in ("a", "an") else [words]
