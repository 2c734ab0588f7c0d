"""An operator in its own words: what part of speech its `english` option is, and its slots.

The option does not say, so it is told from the words around each slot. An operator on objects
that has no option and no known shape is called by its name.
"""

import re
from enum import Enum, auto
from typing import NamedTuple, assert_never

from refasp.core.logic import syntax
from refasp.core.logic.forms import Label
from refasp.core.logic.signature import child_sorts, split_label
from refasp.language.semantics import meanings
from refasp.language.semantics.meanings import Path
from refasp.language.semantics.shapes import Shapes
from refasp.language.vocabulary import agreement, inflection, words
from refasp.language.vocabulary.agreement import FIELD
from refasp.language.vocabulary.phrasebook import Phrasebook
from refasp.language.vocabulary.words import LISTS, PREPOSITIONS, first_word, last_word
from refasp.support.errors import InputError

_BEFORE_SINGULAR = frozenset({"a", "an", "another", "each", "every", "no", "one", "1"})
_BEFORE_PLURAL = frozenset(
    {"all", "both", "few", "fewer", "many", "more", "most", "mostly", "only", "several"}
)
_BEFORE_COMPLEMENT = frozenset(
    {"", "also", "and", "are", "but", "either", "else", "if", "is", "neither", "nor", "not"}
    | {"or", "then", "unless", "xor"}
)
_RELATIVES = ("that", "which", "who", "whose", "without")
_DETERMINERS = frozenset({"the", "every", "each", "all", "everything", "those"})
_ARITIES = {0: "truth values", 2: "pairs"}
_PARAMETERS = {"attribute": "an attribute as a parameter", "ternary": "a relation of three places"}


class Use(Enum):
    """How an argument is said."""

    SET = auto()  # the red cube
    NOUN = auto()  # red cube, or red cubes: the scene decides
    SINGULAR = auto()
    PLURAL = auto()
    INDEFINITE = auto()  # a red cube
    COMPLEMENT = auto()  # red, or on a table
    SENTENCE = auto()
    PAIRS = auto()


class PhraseKind(Enum):
    SET = auto()  # the unique {A}
    NOUN = auto()  # largest {A}
    VERB = auto()  # own most {A}, in the plural
    COMPLEMENT = auto()  # between {A} and {B}
    SENTENCE = auto()  # every {A} is {B}
    PAIRS = auto()  # {A}'s {B}


# By the operator of a meaning. The rest are predicates, of which the words have to tell.
_KINDS = {
    meanings.SET_PHRASE: PhraseKind.SET,
    meanings.SENTENCE_PHRASE: PhraseKind.SENTENCE,
    meanings.PAIR_PHRASE: PhraseKind.PAIRS,
}
_USES = {
    meanings.SET_PHRASE: Use.SET,
    meanings.SENTENCE_PHRASE: Use.SENTENCE,
    meanings.PAIR_PHRASE: Use.PAIRS,
}


class FrameSlot(NamedTuple):
    argument: int
    use: Use


class FixedWords(NamedTuple):
    """The words between two slots, for a subject in the singular and in the plural.

    That subject is the slot before them if `is_about_slot`, and otherwise the whole phrase's.
    """

    singular: str
    plural: str
    is_about_slot: bool = False


class Frame(NamedTuple):
    kind: PhraseKind
    pieces: tuple[FixedWords | FrameSlot, ...]


def frame(shapes: Shapes, book: Phrasebook, op: str, label: Label, arity: int) -> Frame:
    """The frame of a phrase. Its label is a declaration's index, and then the node's own."""
    declaration = shapes.logic.declarations[label[0]]
    if lack := wordless(declaration):
        cause = f"`{declaration.name}` has no english option, and English has no words of its own"
        raise InputError(f"{cause} for {lack}", f'add english "…" to it in {shapes.logic.name}')
    kind = _KINDS.get(op)
    uses = [_USES.get(shapes.phrase_op(sort)) for sort in child_sorts(declaration, arity)]
    if isinstance(declaration, syntax.Variadic):
        return Frame(kind or PhraseKind.COMPLEMENT, _joining(declaration, uses))
    arguments = declaration.arguments if isinstance(declaration, syntax.Operator) else ()
    slots = {each.name: (n, use) for n, (each, use) in enumerate(zip(arguments, uses, strict=True))}
    template = declaration.templates.english or _fallback(declaration, [*slots], kind is not None)
    filler = _Filler(declaration, label[1:], book, agrees=kind is not PhraseKind.SENTENCE)
    template = " ".join(template.split())
    if kind is not None:
        return Frame(kind, filler.pieces(template, slots))
    template = re.sub(r"^(?:that|which|who) ", "", template)
    lead = re.match(r"(?:is |are )?\{(\w+)\}", template)
    if not (lead and lead[1] in filler.paths):
        return _classified(filler.pieces(template, slots))
    is_verb, text = agreement.predicate(filler.paths[lead[1]], book)
    pieces = filler.pieces(template[lead.end() :], slots, opening=text)
    return Frame(PhraseKind.VERB if is_verb else PhraseKind.COMPLEMENT, pieces)


def wordless(declaration: syntax.Declaration) -> str | None:
    """What it has that English can say only through an `english` option, if it has no option."""
    if declaration.templates.english is not None or isinstance(declaration, syntax.Variadic):
        return None
    if isinstance(declaration, syntax.Mark):
        arities = [declaration.arity]
    else:
        arities = [len(declaration.value.variables), *(a.arity for a in declaration.arguments)]
    lacks = [
        *map(_ARITIES.get, arities),
        *(_PARAMETERS.get(p.kind) for p in declaration.parameters),
    ]
    return next(filter(None, lacks), None)


def is_name(declaration: syntax.Declaration) -> bool:
    """Whether it holds of just the object that is its label."""
    if not isinstance(declaration, syntax.Operator) or declaration.arguments:
        return False
    match declaration.parameters, declaration.value.body:
        case [parameter], syntax.Same(left, right):
            return parameter.kind == "object" and left != right
    return False


def _joining(
    declaration: syntax.Variadic, uses: list[Use | None]
) -> tuple[FixedWords | FrameSlot, ...]:
    usual = "and" if declaration.operation == "intersection" else "or"
    between = (declaration.templates.english or "").strip() or usual
    pieces: list[FixedWords | FrameSlot] = []
    for index, use in enumerate(uses):
        pieces += [FixedWords(between, between), FrameSlot(index, use or Use.COMPLEMENT)]
    return tuple(pieces[1:])


def _fallback(declaration: syntax.Operator | syntax.Mark, names: list[str], is_set: bool) -> str:
    if is_name(declaration):
        return f"{{{declaration.parameters[0].name}}}"
    labels = ", ".join(f"{{{each.name}}}" for each in declaration.parameters)
    text = f"picked out by {words.spelt(declaration.name)}" + (f" ({labels})" if labels else "")
    if names:
        text += " from " + " and from ".join(f"{{{name}}}" for name in names)
    return f"what is {text}" if is_set else text


class _Filler:
    """Puts one node's labels into a template. If it `agrees`, so do the template's own verbs."""

    def __init__(
        self,
        declaration: syntax.Operator | syntax.Mark,
        label: Label,
        book: Phrasebook,
        agrees: bool,
    ) -> None:
        parts = list(split_label(declaration.parameters, label))
        self._book = book
        self._agrees = agrees
        self._texts = {each.name: _in_words(each, part, book) for each, part in parts}
        self.paths = {
            each.name: _path(each, part) for each, part in parts if each.kind == "relation"
        }

    def pieces(
        self, template: str, slots: dict[str, tuple[int, Use | None]], opening: str = ""
    ) -> tuple[FixedWords | FrameSlot, ...]:
        """`opening` is the relation that stands before the template, if one does."""
        fields = "|".join(slots) or "$^"
        first, *rest = re.split(rf"\{{({fields})\}}", template)
        pieces: list[FixedWords | FrameSlot] = []
        singular, plural, _ = self._words(first, follows_slot=False)
        said = FixedWords(f"{opening} {singular}".strip(), f"{opening} {plural}".strip())
        ends_in_relation = self._ends_in_relation(first) or bool(opening and not first.strip())
        for name, text in zip(rest[::2], rest[1::2], strict=True):
            index, use = slots[name]
            pieces += [said] if said.singular else []
            pieces.append(FrameSlot(index, use or _use(said.singular, ends_in_relation)))
            said, ends_in_relation = self._words(text, True), self._ends_in_relation(text)
        return (*pieces, said) if said.singular else tuple(pieces)

    def _ends_in_relation(self, text: str) -> bool:
        return any(text.rstrip().endswith(f"{{{name}}}") for name in self.paths)

    def _words(self, text: str, follows_slot: bool) -> FixedWords:
        def filled(several: bool) -> str:
            said = agreement.with_agreeing_verbs(text, several) if self._agrees else text
            said = agreement.with_relations(said, self.paths, self._book, several, follows_slot)
            return FIELD.sub(lambda match: self._texts.get(match[1], match[0]), said)

        text = text.strip()
        is_further = first_word(text) in (*agreement.CONJUNCTIONS, ",")
        return FixedWords(filled(False), filled(True), follows_slot and not is_further)


def _path(parameter: syntax.Parameter, part: Label) -> Path:
    is_converse = parameter.with_converse and part[0].startswith(syntax.CONVERSE)
    return Path(part[0].removeprefix(syntax.CONVERSE), True) if is_converse else Path(part[0])


def _in_words(parameter: syntax.Parameter, part: Label, book: Phrasebook) -> str:
    match parameter.kind:
        case "property" | "category":
            return book.wording((part[0], part[1])).text
        case "relation":
            return agreement.noun(_path(parameter, part), book)
        case "measure":
            return book.scale(part[0]).noun
        case "attribute" | "ternary":
            return book.attribute(part[0])
        case "integer":
            return words.numeral(part[0])
        case "level":
            return words.spelt_as_name(part[0])
        case "object":
            return words.spelt_as_name(book.glossary.label(part[0]))
    assert_never(parameter.kind)


def _use(before: str, follows_relation: bool) -> Use:
    word = last_word(before).lower().strip(",(")
    if follows_relation:
        return Use.INDEFINITE
    if word == "only" and "the" in before.split():
        return Use.NOUN
    if word in _BEFORE_SINGULAR or before.endswith("there is"):
        return Use.SINGULAR
    is_number = word in words.NUMERALS or word.isdecimal()
    if word in _BEFORE_PLURAL or is_number or before.endswith(("there are", "number of")):
        return Use.PLURAL
    if word in _BEFORE_COMPLEMENT:
        return Use.COMPLEMENT
    if word in ("of", "than", "from", "among"):
        return Use.SET
    if word in ("the", "some", "other"):
        return Use.NOUN
    is_verb = word in LISTS["verbs"] or words.looks_plural(word)
    return Use.INDEFINITE if word in PREPOSITIONS or is_verb else Use.NOUN


def _classified(pieces: tuple[FixedWords | FrameSlot, ...]) -> Frame:
    """The kind of a predicate, by its first word."""
    head, *rest = pieces or (FixedWords("", ""),)
    if isinstance(head, FrameSlot):
        # In "{A} with the most {D}", the argument is the noun.
        follower = "".join(first_word(p.singular) for p in rest[:1] if not isinstance(p, FrameSlot))
        if head.use is Use.COMPLEMENT and (follower in PREPOSITIONS or follower in _RELATIVES):
            return Frame(PhraseKind.NOUN, (head._replace(use=Use.NOUN), *rest))
        return Frame(PhraseKind.COMPLEMENT, pieces)
    first = first_word(head.singular)
    if first in ("is", "are"):
        tail = FixedWords(head.singular.partition(" ")[2], head.plural.partition(" ")[2])
        return Frame(PhraseKind.COMPLEMENT, (tail, *rest) if tail.singular else tuple(rest))
    if first in _DETERMINERS or first in PREPOSITIONS:
        return Frame(PhraseKind.COMPLEMENT, pieces)
    if first in ("has", "does") or words.looks_plural(first):
        verb = FixedWords(inflection.base_form(head.singular), inflection.base_form(head.plural))
        return Frame(PhraseKind.VERB, (verb, *rest))
    if first in (*LISTS["verbs"], *LISTS["intransitive_verbs"], "can", "do"):
        return Frame(PhraseKind.VERB, pieces)
    is_modifier = rest[:1] == [FrameSlot(0, Use.NOUN)] and PREPOSITIONS.isdisjoint(
        head.singular.split()
    )
    return Frame(PhraseKind.NOUN if is_modifier else PhraseKind.COMPLEMENT, pieces)
