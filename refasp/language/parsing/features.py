"""What the ranker sees in a meaning. It may look at the scene, but never at the target."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from refasp.core.logic.forms import Form, subforms
from refasp.core.logic.genx import DETERMINERS
from refasp.core.logic.syntax import EQUAL
from refasp.language.parsing.macros import has_role, is_possessed
from refasp.language.semantics.meanings import QUANTIFIERS, SUPERLATIVES
from refasp.language.semantics.values import SceneValues
from refasp.language.vocabulary.wordings import wording
from refasp.readings.evaluator.evaluator import Value

# The weights before training, as the lexicon files give them for words and rules.
PRIORS = {
    "foreign": -2.5,
    "overshadowed": -1.0,
    "infelicitous": -1.0,
    "repeated conjunct": -1.5,
    "empty conjunction": -3.0,
    "two values of one attribute": -4.5,
    "empty alternative": -2.0,
    "excluded alternative": -1.5,
    "idle alternative": -1.0,
    "unlike alternatives": -0.7,
    "two identities": -2.0,
    "negation before an alternative": -2.0,
    "negation within negation": -2.5,
    "definite predicate": -3.0,
    "wrong cardinality": -3.0,
    "plural modifier": -5.0,
    "singular for several": -2.5,
    "plural for one": -1.0,
    "idle exception": -2.0,
    "unmeasured": -4.0,
    "exception to part of a list": -1.0,
}
# With any of these, a reading speaks of something that is not there.
MISFITS = frozenset(
    {
        "infelicitous",
        "empty conjunction",
        "empty alternative",
        "excluded alternative",
        "idle exception",
        "plural for one",
    }
)
# Training sees only true descriptions, and learns to trust these features of the scene. A user's
# sentence may well be wrong, and must not be bent until it fits.
_TRUSTING = (*sorted(MISFITS - {"plural for one"}), "idle alternative", "wrong cardinality")
_DOUBT = 0.3


def total(weights: Mapping[str, float], is_trusted: bool) -> dict[str, float]:
    """The priors of these features, plus what was learned."""
    summed = {**weights} | {name: prior + weights.get(name, 0) for name, prior in PRIORS.items()}
    return summed if is_trusted else summed | {name: _DOUBT * summed[name] for name in _TRUSTING}


def _are_alike(forms: Sequence[Form], _: SceneValues) -> bool:
    """Whether these are values of one attribute, or alternatives among such."""
    options = (each for form in forms for each in (form.children if form.op == "or" else (form,)))
    outlines = {(each.op, _outline(each)) for each in options}
    return len(outlines) == 1 and outlines.pop()[0] == "is"


def _are_disjoint(forms: Sequence[Form], scene: SceneValues) -> bool:
    return not frozenset(scene.domain.objects).intersection(*map(scene.value, forms))


def _ends_simply(forms: Sequence[Form], _: SceneValues) -> bool:
    return all(node.op != "rel" for form in forms[-1:] for node in subforms(form))


def _is_quality(forms: Sequence[Form], _: SceneValues) -> bool:
    """A thing with a round shape is round, but a table with a cup is no cup."""
    labels = (node.label for node in subforms(forms[0]) if node.op == "is")
    return all(name == "shape" or not _is_noun_or_name(name, value) for name, value in labels)


def _is_noun_or_name(attribute: str, value: str) -> bool:
    part, text, _ = wording(attribute, value)
    return part == "noun" or text.startswith(("named ", "titled "))


def _is_definite(forms: Sequence[Form], scene: SceneValues) -> bool:
    """Not "a boy", of several: being taller than one of them is not being taller than each."""
    (form,) = forms
    if form.op in ("rel", "union"):
        return all(_is_definite([each], scene) for each in form.children)
    return form.op not in QUANTIFIERS and (form.op != "a" or scene.size(form) == 1)


# What the marks of a lexicon line ask of its arguments.
CONDITIONS: dict[str, Callable[[Sequence[Form], SceneValues], bool]] = {
    "alike": _are_alike,
    "disjoint": _are_disjoint,
    "nearest": _ends_simply,
    "quality": _is_quality,
    "definite": _is_definite,
    "role": lambda forms, _: has_role(forms[0]),
    "own": lambda forms, _: is_possessed(forms[1]),
    "many": lambda forms, scene: scene.size(forms[0]) > 1,
    "one": lambda forms, scene: scene.size(forms[0]) == 1,
    "several": lambda forms, _: forms[0].label[0] > 1,
}


def of_node(form: Form, operands: Sequence[Form], scene: SceneValues) -> Iterator[str]:
    """The features of a new node. `operands` are its children before flattening, as spoken."""
    if form.op == "and":
        yield from _of_conjuncts(form, operands, scene)
    elif form.op in ("or", "union"):
        yield from _of_alternatives(form.op, operands[0], operands[-1], scene)
    elif form.op == "minus":
        yield from _of_exception(*operands, scene=scene)
    elif form.op == "not":
        if any(child.op == "not" for child in operands[0].children):
            yield "negation within negation"
    elif form.op == "rel" and form.label == (EQUAL,) and operands[0].op == "the":
        yield "definite predicate"
    elif form.op in DETERMINERS and _miscounts(operands[0], scene):
        yield "wrong cardinality"


def of_comparison(form: Form, scene: SceneValues) -> Iterator[str]:
    """The biggest city is not the one of greatest area, if no city has an area."""
    rivals = scene.value(form.children[0]) if form.op in SUPERLATIVES else None
    if rivals and rivals <= scene.unmeasured(form.label[-1]):
        yield "unmeasured"


def of_number(form: Form, number: str, category: str, scene: SceneValues) -> Iterator[str]:
    """Whether a noun's number suits its use, and the size of the set that it names."""
    if category == "A" and number == "pl":
        yield "plural modifier"
    elif form.op == "the" and number == "sg" and scene.size(form) > 1:
        yield "singular for several"
    elif form.op == "the" and number == "pl" and scene.size(form) == 1:
        yield "plural for one"


def _of_conjuncts(form: Form, operands: Sequence[Form], scene: SceneValues) -> Iterator[str]:
    value = scene.value
    if operands[0].op == "is" and form.children.count(operands[0]) > 1:
        yield "repeated conjunct"
    if not value(form) and all(map(value, operands)):
        yield "empty conjunction"
        if _attributes(operands[0]) & _attributes(operands[-1]):
            yield "two values of one attribute"
    elif any(_has_idle_option(each, value(form), scene) for each in operands):
        yield "excluded alternative"


def _of_alternatives(op: str, first: Form, rest: Form, scene: SceneValues) -> Iterator[str]:
    left, right = scene.value(first), scene.value(rest)
    if not (left and right):
        yield "empty alternative"
    elif left <= right or right <= left:
        yield "idle alternative"
    if op == "or":
        others = rest.children if rest.op == "or" else (rest,)
        if all(_outline(first) != _outline(other) for other in others):
            yield "unlike alternatives"
        if all(each.label == (EQUAL,) for each in (first, others[0])):
            yield "two identities"
        if first.op == "not" and others[0].op != "not":
            yield "negation before an alternative"


def _of_exception(whole: Form, part: Form, *, scene: SceneValues) -> Iterator[str]:
    value = scene.value
    if any(not value(whole) & value(each) for each in _members(part)):
        yield "idle exception"
    elif any(not value(each) & value(part) for each in _members(whole)):
        yield "exception to part of a list"


def _has_idle_option(form: Form, within: Value, scene: SceneValues) -> bool:
    """As in "the red and blue cubes" where there are blue things, but no blue cube."""
    values = map(scene.value, form.children if form.op == "or" else ())
    return any(each and each.isdisjoint(within) for each in values)


def _members(form: Form) -> Sequence[Form]:
    return form.children if form.op == "union" else (form,)


def _attributes(form: Form) -> set[str]:
    leaves = form.children if form.op in ("and", "or") else (form,)
    return {leaf.label[0] for leaf in leaves if leaf.op == "is"}


def _outline(form: Form) -> str:
    return str(form.label[0]) if form.op == "is" else form.op


def _miscounts(form: Form, scene: SceneValues) -> bool:
    if form.op == "or":
        return any(_miscounts(child, scene) for child in form.children)
    members = scene.size(form)
    return any(child.op == "card" and child.label[0] != members for child in form.children)
