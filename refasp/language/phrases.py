"""An operator in its own words: what part of speech its `english` option is, and its gaps.

The option does not say, so it is told from the words around each gap. An operator that has no
option and no known shape is called by its name.
"""

import re
from enum import Enum, auto
from typing import NamedTuple, assert_never

from refasp.core.logic import syntax
from refasp.core.logic.forms import Label
from refasp.core.logic.signature import child_sorts, split_label
from refasp.language import inflection, words
from refasp.language.links import Manner, RelationWords
from refasp.language.meanings import Path
from refasp.language.phrasebook import Phrasebook
from refasp.language.shapes import Shapes
from refasp.language.words import LISTS, PREPOSITIONS, first_word, last_word

_FIELD = re.compile(r"\{(\w+)\}")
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


class Use(Enum):
    """How an argument is said."""

    SET = auto()  # the red cube
    NOUN = auto()  # red cube, or red cubes: the scene decides
    SINGULAR = auto()
    PLURAL = auto()
    INDEFINITE = auto()  # a red cube
    COMPLEMENT = auto()  # red, or on a table


class PhraseKind(Enum):
    SET = auto()  # the unique {A}
    NOUN = auto()  # largest {A}
    VERB = auto()  # own most {A}, in the plural
    COMPLEMENT = auto()  # between {A} and {B}


class Slot(NamedTuple):
    argument: int
    use: Use


class Frame(NamedTuple):
    category: PhraseKind
    pieces: tuple[str | Slot, ...]


def frame(shapes: Shapes, book: Phrasebook, label: Label, arity: int, is_set: bool) -> Frame:
    """The frame of a phrase. Its label is a declaration's index, and then the node's own."""
    declaration = shapes.logic.declarations[label[0]]
    are_sets = [*map(shapes.is_set, child_sorts(declaration, arity))]
    if isinstance(declaration, syntax.Variadic):
        return _joining(declaration.templates.english or "", are_sets, is_set)
    arguments = declaration.arguments if isinstance(declaration, syntax.Operator) else ()
    names = [each.name for each in arguments]
    template = declaration.templates.english or _fallback(declaration, names, is_set)
    if not is_set:
        template = re.sub(r"^(?:that|which|who) ", "", template)
    text, category = _with_parameters(" ".join(template.split()), declaration, label[1:], book)
    pieces = _pieces(text, names, are_sets, category)
    if is_set:
        return Frame(PhraseKind.SET, pieces)
    return Frame(category, pieces) if category else _classified(pieces)


def _joining(between: str, are_sets: list[bool], is_set: bool) -> Frame:
    pieces: list[str | Slot] = []
    for index, is_child_set in enumerate(are_sets):
        pieces += [between.strip() or ",", Slot(index, Use.SET if is_child_set else Use.COMPLEMENT)]
    return Frame(PhraseKind.SET if is_set else PhraseKind.COMPLEMENT, tuple(pieces[1:]))


def is_name(declaration: syntax.Declaration) -> bool:
    """Whether it holds of just the object that is its label."""
    if not isinstance(declaration, syntax.Operator) or declaration.arguments:
        return False
    match declaration.parameters, declaration.value.body:
        case [parameter], syntax.Same(left, right):
            return parameter.kind == "object" and left != right
    return False


def _fallback(declaration: syntax.Operator | syntax.Mark, names: list[str], is_set: bool) -> str:
    if is_name(declaration):
        return f"{{{declaration.parameters[0].name}}}"
    labels = ", ".join(f"{{{each.name}}}" for each in declaration.parameters)
    text = f"picked out by {words.spelt(declaration.name)}" + (f" ({labels})" if labels else "")
    if names:
        text += " from " + " and from ".join(f"{{{name}}}" for name in names)
    return f"what is {text}" if is_set else text


def _with_parameters(
    template: str, declaration: syntax.Operator | syntax.Mark, label: Label, book: Phrasebook
) -> tuple[str, PhraseKind | None]:
    """The template with its labels in words. If it starts with a relation, that has a category."""
    category, texts = None, {}
    for parameter, part in split_label(declaration.parameters, label):
        texts[parameter.name] = _in_words(parameter, part, book)
        if parameter.kind == "relation":
            template = _with_passive(template, parameter.name, book.link(_path(parameter, part)))
        lead = re.match(rf"(?:is |are )?(?=\{{{parameter.name}\}})", template)
        if parameter.kind == "relation" and lead and declaration.templates.english:
            template = template[lead.end() :]
            category, texts[parameter.name] = _leading(_path(parameter, part), book)
    # A brace in one of the domain's names must not pass for a gap.
    return _FIELD.sub(
        lambda m: re.sub("[{}]", "", texts[m[1]]) if m[1] in texts else m[0], template
    ), category


def _with_passive(template: str, name: str, link: RelationWords) -> str:
    """In "is {R} by", a verb is its participle."""
    if link.manner is not Manner.VERB:
        return template
    passive = re.sub("[{}]", "", inflection.past_participle(link.text))
    return template.replace(f"{{{name}}} by ", f"{passive} by ")


def _path(parameter: syntax.Parameter, part: Label) -> Path:
    is_converse = parameter.with_converse and part[0].startswith(syntax.CONVERSE)
    return Path(part[0].removeprefix(syntax.CONVERSE), True) if is_converse else Path(part[0])


def _leading(path: Path, book: Phrasebook) -> tuple[PhraseKind, str]:
    if path.relation == syntax.EQUAL:
        return PhraseKind.COMPLEMENT, "identical to"
    manner, text, _ = book.link(path)
    match manner:
        case Manner.VERB:
            return PhraseKind.VERB, text
        case Manner.COMPLEMENT:
            return PhraseKind.COMPLEMENT, text
        case Manner.ROLE:
            return PhraseKind.VERB, f"have as {words.indefinite(text)}"
        case Manner.STRANDED:
            return PhraseKind.VERB, f"have {text} it"
    assert_never(manner)


def _in_words(parameter: syntax.Parameter, part: Label, book: Phrasebook) -> str:
    match parameter.kind:
        case "property" | "category":
            return book.wording((part[0], part[1])).text
        case "relation":
            path = _path(parameter, part)
            name = words.spelt(path.relation)
            return f"the converse of {name}" if path.is_converse else name
        case "measure":
            return book.scale(part[0]).noun
        case "integer":
            return words.numeral(part[0])
        case "level" | "object":
            return words.spelt_as_name(part[0])
    assert_never(parameter.kind)


def _pieces(
    text: str, names: list[str], are_sets: list[bool], category: PhraseKind | None
) -> tuple[str | Slot, ...]:
    pieces: list[str | Slot] = []
    before = ""
    for position, piece in enumerate(_FIELD.split(text)):
        if position % 2 and piece in names:
            index = names.index(piece)
            follows_relation = category is not None and len(pieces) == 1
            pieces.append(
                Slot(index, Use.SET if are_sets[index] else _use(before, follows_relation))
            )
            before = ""
        elif piece.strip():
            before = piece.strip()
            pieces.append(before)
    return tuple(pieces)


def _use(before: str, follows_relation: bool) -> Use:
    word = last_word(before).lower().strip(",(")
    if word == "only" and "the" in before.split():
        return Use.NOUN
    if word in _BEFORE_SINGULAR:
        return Use.SINGULAR
    if word in _BEFORE_PLURAL or word in words.NUMERALS or word.isdecimal():
        return Use.PLURAL
    if word in _BEFORE_COMPLEMENT:
        return Use.COMPLEMENT
    if word in ("of", "than", "from", "among"):
        return Use.SET
    if word in ("the", "some", "other"):
        return Use.NOUN
    is_verb = word in LISTS["verbs"] or words.looks_plural(word)
    return Use.INDEFINITE if word in PREPOSITIONS or is_verb or follows_relation else Use.NOUN


def _classified(pieces: tuple[str | Slot, ...]) -> Frame:
    """The category of a predicate, by its first word."""
    head, *rest = pieces or ("",)
    if isinstance(head, Slot):
        # In "{A} with the most {D}", the argument is the noun.
        follower = first_word(rest[0]) if rest and isinstance(rest[0], str) else ""
        if head.use is Use.COMPLEMENT and (follower in PREPOSITIONS or follower in _RELATIVES):
            return Frame(PhraseKind.NOUN, (head._replace(use=Use.NOUN), *rest))
        return Frame(PhraseKind.COMPLEMENT, pieces)
    first, _, tail = head.partition(" ")
    if first in ("is", "are"):
        return Frame(PhraseKind.COMPLEMENT, (tail, *rest) if tail else tuple(rest))
    if first in _DETERMINERS or first in PREPOSITIONS:
        return Frame(PhraseKind.COMPLEMENT, pieces)
    if first in ("has", "does") or words.looks_plural(first):
        return Frame(PhraseKind.VERB, (inflection.base_form(head), *rest))
    if first_word(head) in (*LISTS["verbs"], *LISTS["intransitive_verbs"], "can", "do"):
        return Frame(PhraseKind.VERB, pieces)
    is_modifier = rest[:1] == [Slot(0, Use.NOUN)] and PREPOSITIONS.isdisjoint(head.split())
    return Frame(PhraseKind.NOUN if is_modifier else PhraseKind.COMPLEMENT, pieces)
