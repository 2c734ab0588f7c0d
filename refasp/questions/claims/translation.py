"""The value of a form as a formula of multi-modal logic, in negation normal form.

An operator translates by the shape of its set, whatever its name. A truth function of what holds
at x is Boolean, and a quantifier that a relation from x guards is a diamond or a box. Anything
else becomes an opaque atom. What is valid of the translation is then true of the forms, but a
model of it need not be one of theirs.
"""

from functools import lru_cache

from refasp.core.logic.forms import Form
from refasp.core.logic.syntax import Logic
from refasp.questions.claims import sentences
from refasp.questions.claims.expansion import expanded
from refasp.questions.claims.modal import OPAQUE, Formula, junction, negation
from refasp.questions.claims.sentences import Atomic, Predicate, SceneWord, Sentence
from refasp.questions.claims.statements import Side


def translate(form: Form, logic: Logic) -> Formula:
    return modal(expanded(Side.of(form, logic)).value)


def modal(sentence: Sentence) -> Formula:
    """What the sentence says of the variable 0."""
    match sentence:
        case sentences.Negation(operand):
            return negation(modal(operand))
        case sentences.Conjunction(parts):
            return junction("and", map(modal, parts))
        case Atomic(SceneWord("property", label), (0,)):
            return Formula("has", label)
        case Atomic(Predicate() as predicate, (0,)):
            return _defined(predicate)
        case sentences.Existential(predicate, (0,)) if diamond := _diamond(predicate):
            return diamond
    variables = sorted({0, *sentences.variables_of(sentence)})
    atom, _ = sentences.abstracted(variables, sentence)
    return Formula("has", (f"{OPAQUE}{atom.serial}{variables}", ""))


@lru_cache(2**16)
def _defined(predicate: Predicate) -> Formula:
    return modal(predicate.body)


def _diamond(predicate: Predicate) -> Formula | None:
    """The predicate must say that 1 is related to 0, and otherwise speak of 0 alone."""
    parts = sentences.conjuncts(predicate.body)
    match [part for part in parts if 1 in sentences.variables_of(part)]:
        case [Atomic(SceneWord("relation", label), (1, 0)) as guard]:
            rest = sentences.all_of(*(part for part in parts if part != guard))
            return Formula("some", label, (modal(rest),))
    return None
