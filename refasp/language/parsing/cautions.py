"""What to tell the user where a form says less than the sentence, or where there can be none."""

from collections.abc import Iterator

from refasp.core.logic.forms import Form, subforms
from refasp.core.logic.genx import DETERMINERS
from refasp.core.logic.syntax import Logic
from refasp.core.logic.vocabulary import is_foreign
from refasp.language import meanings
from refasp.language.number import Number, Numbers
from refasp.language.tokens import Phrase
from refasp.language.values import SceneValues
from refasp.support.names import shown

_UNIVERSALS = frozenset({"all", "both", "each", "every", "everyone", "everybody"})
_NEEDS = {
    "all": "say that a relation holds of all of a set",
    "only": 'say "only" of a relation',
    "exactly": "count an object's neighbours",
    "atleast": "count an object's neighbours",
    "atmost": "count an object's neighbours",
    "self": "relate an object to itself",
    "greater": "compare by a measure",
    "less": "compare by a measure",
    "greatest": "say a superlative",
    "least": "say a superlative",
    "top": "say a superlative with this number",
    "bottom": "say a superlative with this number",
    "level": "set a bound on a measure",
    "card": "say how many things there are",
    "not": "deny this",
    "no": "deny this",
    "or": "offer alternatives",
    "object": "speak of any object",
    "rel": "follow a relation",
    "is": "use this property",
}
# What natural can say and genx cannot.
_IN_NATURAL = (
    {"all", "self", "role"} | meanings.COUNTING | meanings.COMPARATIVES | meanings.SUPERLATIVES
)


def inexpressible(obstacle: Form, logic: Logic) -> str:
    path = meanings.path_of(obstacle) if obstacle.op in meanings.RELATIONAL else None
    is_backwards = obstacle.op == "role" or (path is not None and path.is_converse)
    need = _NEEDS.get(obstacle.op, "say this")
    if is_backwards and obstacle.op in ("rel", "role", "no"):
        need = "follow a relation backwards"
    can_natural = logic.name != "natural" and (is_backwards or obstacle.op in _IN_NATURAL)
    return f"{logic.name} cannot {need}" + ("; try the logic natural" if can_natural else "")


def cautions(
    meaning: Form, form: Form, numbers: Numbers, words: Phrase, scene: SceneValues
) -> Iterator[str]:
    for node in meanings.parts(meaning):
        if is_foreign(node.op, node.label, scene.domain):
            yield f"{shown(node.label[-1])} is not in the domain, so it holds of nothing"
        elif node.op == "rel" and not meanings.is_identity(node):
            yield from _of_landmark(node, numbers, words, scene)
        elif node.op == "only" and _is_ever_vacuous(node, scene):
            yield f'"only" also holds of whatever {shown(node.label[0])} relates to nothing'
        elif lacking := _unmeasured(node, scene):
            yield f"{shown(lacking[0])} has no {shown(node.label[-1])}, so the comparison fails"
        elif node.op == "level" and _lists_values(form, node.label[0]):
            yield f"the bound on {shown(node.label[0])} is put as a list of the domain's values"
    if meaning.op == "a" and form.op in ("the", "those"):
        yield 'took "a" for "the"'


def _unmeasured(node: Form, scene: SceneValues) -> list[str]:
    """The objects that a comparison has to take in, and that lack its measure."""
    if node.op not in ("greatest", "least", *meanings.COMPARATIVES):
        return []
    return sorted(scene.value(node.children[0]) & scene.unmeasured(node.label[-1]))


def _is_ever_vacuous(only: Form, scene: SceneValues) -> bool:
    path = meanings.path_of(only)
    return path is not None and len(scene.neighbours(path)) < len(scene.everything)


def _lists_values(form: Form, measure: str) -> bool:
    return any(each.op == "is" and each.label[0] == measure for each in subforms(form))


def _of_landmark(node: Form, numbers: Numbers, words: Phrase, scene: SceneValues) -> Iterator[str]:
    """A relation holds if any one landmark will do, whatever the words before that noun."""
    relation, (landmark,) = shown(node.label[0]), node.children
    members = [each for each in _members(landmark) if each.op in DETERMINERS]
    is_plural = any(
        each.op == "the" and numbers.get(each, Number.PLURAL) is Number.PLURAL for each in members
    )
    is_universal = not _UNIVERSALS.isdisjoint(words[1:]) and landmark.op != "a"
    if (is_plural or is_universal) and len(scene.value(landmark)) > 1:
        yield f"{relation} needs only some of its landmarks, and not all"
    for member in members:
        counts = [
            each.label[0] for each in meanings.conjuncts(member.children[0]) if each.op == "card"
        ]
        if counts and not (member.op == "a" and "of" in words):
            yield f"{counts[0]} counts the landmarks in the scene, and {relation} needs only one"


def _members(landmark: Form) -> Iterator[Form]:
    if landmark.op == "union":
        for child in landmark.children:
            yield from _members(child)
    elif landmark.op == "minus":
        yield from _members(landmark.children[0])
    else:
        yield landmark
