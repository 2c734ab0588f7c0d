"""What to tell the user of how a form puts a sentence, or of why there can be none."""

from collections.abc import Iterator

from refasp.core.logic.forms import Form, subforms
from refasp.core.logic.source.reading import shipped
from refasp.core.logic.syntax import Logic
from refasp.core.logic.vocabulary import is_foreign
from refasp.language.semantics import meanings
from refasp.language.semantics.equivalents import variants_for
from refasp.language.semantics.expression import Expression
from refasp.language.semantics.number import Number, Numbers
from refasp.language.semantics.shapes import Shapes
from refasp.language.semantics.values import SceneValues
from refasp.language.vocabulary.tokens import Phrase
from refasp.readings.evaluator.evaluator import Evaluator
from refasp.support.names import shown

_NEEDS = {
    "all": "say that a relation holds of all of a set",
    "only": 'say "only" of a relation',
    **dict.fromkeys(meanings.COUNTING, "count an object's neighbours"),
    "self": "relate an object to itself",
    **dict.fromkeys(meanings.COMPARATIVES, "compare by a measure"),
    **dict.fromkeys(("greatest", "least"), "say a superlative"),
    **dict.fromkeys(("top", "bottom"), "say a superlative with this number"),
    "level": "set a bound on a measure",
    "card": "say how many things there are",
    "not": "deny this",
    "no": "deny this",
    "or": "offer alternatives",
    "object": "speak of any object",
    "rel": "follow a relation",
    "is": "use this property",
}
_WHAT_IS_SAID = ("a sentence", "a description of objects", "a relation between objects")
_INDEFINITES = ("a", "an", "some", "someone", "somebody", "any", "either", "one")
# The shipped logic that can say most of what English does.
_RICHEST = "natural"


def inexpressible(meaning: Form, obstacle: Form, scene: SceneValues) -> str:
    logic = scene.evaluator.logic
    wanted, said = (_WHAT_IS_SAID[n] for n in (logic.arities[logic.root], meanings.arity(meaning)))
    if wanted != said:
        return f"a form of {logic.name} is {wanted}, and this is {said}"
    path = meanings.path_of(obstacle) if obstacle.op in meanings.RELATIONAL else None
    is_backwards = obstacle.op == "role" or (path is not None and path.is_converse)
    need = _NEEDS.get(obstacle.op, "say this")
    if is_backwards and obstacle.op in ("rel", "role", "no"):
        need = "follow a relation backwards"
    advice = f"; try the logic {_RICHEST}" if _can_say(shipped(_RICHEST), meaning, scene) else ""
    return f"{logic.name} cannot {need}{advice}"


def _can_say(logic: Logic, meaning: Form, given: SceneValues) -> bool:
    if any(each.op in meanings.PHRASES for each in meanings.parts(meaning)):
        return False
    scene = SceneValues(Evaluator(given.domain, logic))
    variants = variants_for(scene)
    return Expression(Shapes(scene.domain, logic), scene, variants).written(meaning) is not None


def cautions(meaning: Form, form: Form, numbers: Numbers, scene: SceneValues) -> Iterator[str]:
    for node in meanings.parts(meaning):
        if is_foreign(node.op, node.label, scene.domain):
            yield f"{shown(node.label[-1])} is not in the domain, so it holds of nothing"
        elif _has_plural_landmark(node, numbers, scene):
            yield f"{shown(node.label[0])} needs only some of its landmarks, and not all"
        elif node.op == "only" and _is_ever_vacuous(node, scene):
            yield f"the form also holds of whatever {shown(node.label[0])} relates to nothing"
        elif lacking := _unmeasured(node, scene):
            yield f"{shown(lacking[0])} has no {shown(node.label[-1])}, so the comparison fails"
        elif node.op == "level" and _lists_values(form, node.label[0]):
            yield f"the bound on {shown(node.label[0])} is put as a list of the domain's values"


def made_definite(meaning: Form, form: Form, words: Phrase, shapes: Shapes) -> Iterator[str]:
    """A logic may have articles, and yet no indefinite one for a whole description."""

    def has_indefinite(whole: Form) -> bool:
        return any(each.op == "a" for each in meanings.members(whole))

    logic = shapes.logic
    if shapes.is_set(logic.root) and has_indefinite(meaning):
        word = next((each for each in words if each in _INDEFINITES), None)
        if word and not has_indefinite(shapes.meaning(form)):
            yield f'took "{word}" as definite, since {logic.name} has no indefinite here'


def _has_plural_landmark(node: Form, numbers: Numbers, scene: SceneValues) -> bool:
    """The cups on the tables may each be on one table, or on them all."""
    if node.op != "rel" or meanings.is_identity(node):
        return False
    return any(
        each.op == "the" and numbers.get(each, Number.PLURAL) is Number.PLURAL
        for each in meanings.members(node.children[0])
        if scene.size(each) > 1
    )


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
