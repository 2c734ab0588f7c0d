"""The entries for those operators of a logic that are said in their own words."""

from collections.abc import Iterator
from itertools import islice

from refasp.core.logic.forms import Tree
from refasp.core.logic.signature import arity_of, child_sorts
from refasp.core.problem import Problem
from refasp.language.parsing.categories import variable
from refasp.language.parsing.lexicon.entries import ANYTHING, FIRST, Entry, apply
from refasp.language.semantics.shapes import Shapes
from refasp.language.vocabulary import frames
from refasp.language.vocabulary.frames import FixedWords, Frame, FrameSlot, PhraseKind, Use
from refasp.language.vocabulary.inflection import third_person
from refasp.language.vocabulary.phrasebook import Phrasebook
from refasp.language.vocabulary.words import last_word
from refasp.readings.evaluator.membership import Membership

# An operator gets entries for this many of its labels.
_MOST_LABELS = 2000
# The logic's author chose these words, so they come before the grammar's own reading of them.
_FAVOURED = 6.0
_RESULTS = {
    PhraseKind.SET: ("NP",),
    PhraseKind.NOUN: ("NOM",),
    PhraseKind.VERB: ("VP",),
    PhraseKind.COMPLEMENT: ("PR", "PP"),
    PhraseKind.SENTENCE: ("SENTENCE",),
    PhraseKind.PAIRS: ("PAIRS",),
}
_ARGUMENTS = {
    Use.SET: "NP[list]",
    Use.NOUN: "NOM",
    Use.SINGULAR: "NOM",
    Use.PLURAL: "NOM",
    Use.INDEFINITE: "NP",
    Use.COMPLEMENT: "PR",
    Use.SENTENCE: "SENTENCE",
    Use.PAIRS: "PAIRS",
}


def operator_words(problem: Problem, shapes: Shapes, book: Phrasebook) -> Iterator[Entry]:
    # Words inside a frame have a category of their own, which only that frame wants.
    inner: dict[FixedWords, str] = {}
    phrases = list(_frames(problem, shapes, book))
    for frame, node in phrases:
        declaration = shapes.logic.declarations[node.label[0]]
        slots = [each for each in frame.pieces if isinstance(each, FrameSlot)]
        sorts = child_sorts(declaration, len(slots))
        yield from _entries(frame, node, [*map(shapes.is_set, sorts)], inner)
        if frame.kind is PhraseKind.COMPLEMENT and not sorts:
            yield _attributive(frame, node, frames.is_name(declaration))
    for piece, category in inner.items():
        yield from (Entry(each, category, ANYTHING) for each in _spellings(piece))
    for category in ("NOM", "SENTENCE", "PAIRS") if phrases else ():
        yield Entry("(", f"({category}/CLOSE)/{category}", FIRST, -1)


def _frames(problem: Problem, shapes: Shapes, book: Phrasebook) -> Iterator[tuple[Frame, Tree]]:
    """Each node that is a phrase, without its children. A variadic one has two."""
    labels = Membership(problem).labels
    for index, declaration in enumerate(shapes.logic.declarations):
        op, arity = shapes.phrase_op(shapes.sort_of(declaration)), arity_of(declaration)
        for label in (
            () if frames.wordless(declaration) else islice(labels(declaration), _MOST_LABELS)
        ):
            if shapes.is_phrase(index, label):
                node = Tree(op, (), (index, *label))
                yield (
                    frames.frame(shapes, book, op, node.label, 2 if arity is None else arity),
                    node,
                )


def _attributive(frame: Frame, node: Tree, is_name: bool) -> Entry:
    """What has no slot may stand before a noun too or, if it is a name, in place of one."""
    words = " ".join(each.singular for each in frame.pieces if isinstance(each, FixedWords))
    return Entry(words, "N", node, number="sg") if is_name else Entry(words, "A", node)


def _entries(
    frame: Frame, node: Tree, are_sets: list[bool], inner: dict[FixedWords, str]
) -> Iterator[Entry]:
    """The first words take all that follows them in turn, and then whatever stands before them."""
    pieces = frame.pieces
    texts = [(n, each) for n, each in enumerate(pieces) if isinstance(each, FixedWords)]
    if not texts:
        return
    start, first = texts[0]
    taken = [*pieces[start + 1 :], *reversed(pieces[:start])]
    slots = [(piece.argument, n) for n, piece in enumerate(taken) if isinstance(piece, FrameSlot)]
    # An argument that is said twice, or not at all, cannot be read back.
    if sorted(argument for argument, _ in slots) != list(range(len(are_sets))):
        return
    wanted = [
        _ARGUMENTS[piece.use]
        if isinstance(piece, FrameSlot)
        else inner.setdefault(piece, f"W{len(inner)}")
        for piece in taken
    ]
    children = []
    for (_, place), is_set in zip(sorted(slots), are_sets, strict=True):
        is_said_as_set = wanted[place].startswith("NP")
        children.append(
            apply("unwrap", variable(place)) if is_said_as_set and not is_set else variable(place)
        )
    body = node._replace(children=tuple(children))
    conditions = ("existential",) if "NP" in wanted else ()
    forms = set(_spellings(first))
    if frame.kind is PhraseKind.VERB:
        forms |= set(map(third_person, forms))
    if last_word(first.plural) in ("all", "both", "few", "many", "most", "several"):
        forms |= {f"{form} of the" for form in forms}
    for category in _RESULTS[frame.kind]:
        for position, atom in reversed(list(enumerate(wanted))):
            slash = "/" if position < len(pieces) - start - 1 else "\\"
            category = f"({category}){slash}{atom}"
        for each in sorted(forms):
            yield Entry(each, category, body, _FAVOURED, conditions=conditions)


def _spellings(piece: FixedWords) -> Iterator[str]:
    for words in dict.fromkeys((piece.singular, piece.plural)):
        front, _, last = words.rpartition(" ")
        yield from (f"{front} a", f"{front} an") if last in ("a", "an") else (words,)
