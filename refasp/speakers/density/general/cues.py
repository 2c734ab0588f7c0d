"""The features of a description. None names an attribute, a value or a relation.

People add a noun, or a colour that stands out, whether it is needed or not. That is counted as
a cost of leaving it `unsaid`. A reward for saying it would favour a list of many phrases, or a
chain of many landmarks, just for the nouns and colours in them.
"""

from collections.abc import Iterator
from functools import cache
from typing import TypeAlias

from refasp.core.logic.forms import Form
from refasp.speakers.density.general.descriptions import (
    LINKS,
    Phrase,
    affirmed,
    landmark_of,
    phrase_of,
    properties_of,
    route,
    word,
)
from refasp.speakers.density.general.scene import PhraseScene, WordClass, is_sideways

# A feature's name, and how much of it there is.
Cue: TypeAlias = tuple[str, float]

# Where the weights start, and what the penalty draws them back to. These are model-written.
# The corpora move the first group. None of them has the second, which stays as it is here.
PRIOR = {
    "unsaid noun": -3.0,
    "unsaid shape": -1.5,
    "unsaid colour": -2.5,
    "second noun": -1.0,
    "long phrase": -1.0,
    "said any": -1.0,
    "redundant beside-own-noun": -1.0,
    "said position": -1.0,
    "said relation": -2.0,
    "alternative any": -1.0,
    "negated any": -2.0,
    "list phrase": -2.0,
    "list exception": -2.0,
} | {
    "said present": 1.0,
    "unsaid present": -1.5,
    "said absent": -1.5,
    "said measure": -2.5,
    "said identifier": -4.0,
    "said placeholder": -5.0,
    "said extreme": 0.5,
    "relation converse": -1.0,
    "relation quantified": -1.0,
}

# The categories that can stand out, and so be missed if they are not said.
_SALIENT = (WordClass.COLOUR, WordClass.SIZE, WordClass.PRESENT)
# Each modifier past so many makes a phrase long.
_MOST_PLAIN = 2


class DescriptionCues:
    def __init__(self, scene: PhraseScene) -> None:
        self._scene = scene
        self._of_phrase = cache(self._find_of_phrase)
        self._shared = cache(self._find_shared)

    def of(self, description: Form) -> dict[str, float]:
        sets = (description,) if description.op == "the" else description.children
        cues = [("list exception" if description.op == "minus" else "list phrase", len(sets) - 1.0)]
        for each in sets:
            cues += self._of_phrase(phrase_of(each), None)
        amounts: dict[str, list[float]] = {}
        for name, amount in cues:
            amounts.setdefault(name, []).append(amount)
        # Sorting makes the sums independent of the order of a set.
        totals = {name: sum(sorted(amounts[name])) for name in sorted(amounts)}
        return {name: total for name, total in totals.items() if total}

    def _find_of_phrase(self, phrase: Phrase, reached: int | None) -> list[Cue]:
        """For a landmark, `reached` has the objects that its relation leads to."""
        scene, is_landmark = self._scene, reached is not None
        meant = scene.value(phrase) & (reached or scene.masks.everything)
        nouns = [each for each in phrase if scene.is_noun(each)]
        others = [each for each in phrase if not scene.is_noun(each)]
        cues = [("second noun", max(len(nouns) - 1.0, 0)), *self._of_unsaid(phrase, nouns, meant)]
        cues.append(("long phrase", max(len(others) - _MOST_PLAIN, 0)))
        for modifier in others:
            cues += self._of_modifier(modifier, phrase, is_landmark)
        for each in phrase:
            if further := len(properties_of(each)[1:]):
                cues += [
                    ("alternative any", further),
                    (f"alternative {scene.category(each)}", further),
                ]
        return cues

    def _of_unsaid(self, phrase: Phrase, nouns: list[Form], value: int) -> Iterator[Cue]:
        """What the objects that are meant have in common, and the phrase leaves out."""
        scene = self._scene
        shared, said = self._shared(value), {scene.category(each) for each in nouns}
        if WordClass.NOUN in shared and WordClass.NOUN not in said:
            yield "unsaid noun", 1
        elif WordClass.SHAPE in shared and not said:
            yield "unsaid shape", 1
        for category in _SALIENT:
            unsaid = (each for each in shared.get(category, ()) if each not in phrase)
            yield f"unsaid {category}", max((self._salience(e, value) for e in unsaid), default=0)

    def _salience(self, shared: Form, value: int) -> float:
        """Where the noun is enough, a value stands out only if all the others are alike."""
        attribute, _ = shared.label
        is_lost = self._has_own_noun(value) and len(self._scene.values_of[attribute]) > 2
        return 0 if is_lost else self._power(shared, value)

    def _has_own_noun(self, value: int) -> bool:
        nouns = self._shared(value).get(WordClass.NOUN, ())
        return any(self._scene.holders(each) == value for each in nouns)

    def _find_shared(self, value: int) -> dict[WordClass, list[Form]]:
        shared: dict[WordClass, list[Form]] = {}
        for key in self._scene.shared_properties(value):
            shared.setdefault(self._scene.category(word(key)), []).append(word(key))
        return shared

    def _power(self, modifier: Form, value: int) -> float:
        """The share of the objects outside a value that the modifier rules out by itself.

        A colour is seen at a glance, so it has full power unless most of the others share it.
        """
        outsiders = self._scene.masks.everything ^ value
        excluded = outsiders & ~self._scene.holders(modifier)
        share = excluded.bit_count() / (outsiders.bit_count() or 1)
        return min(2 * share, 1) if self._scene.category(modifier) is WordClass.COLOUR else share

    def _of_modifier(self, modifier: Form, phrase: Phrase, is_landmark: bool) -> Iterator[Cue]:
        scene, value = self._scene, self._scene.value(phrase)
        category = scene.category(modifier)
        yield "said any", 1
        if category is not WordClass.COLOUR:  # the others are measured against it
            yield f"said {category}", 1
        yield "weakness any", 1 - self._power(modifier, value)
        if scene.value(phrase - {modifier}) == value:
            yield "redundant any", 1
            yield f"redundant {category}", 1
            if self._has_own_noun(value):
                yield "redundant beside-own-noun", 1
        if is_landmark:
            yield f"in-landmark {category}", 1
        if modifier.op == "not":
            yield "negated any", 1
        if affirmed(modifier).op in LINKS:
            yield from self._of_link(affirmed(modifier), 0 if modifier.op == "not" else value)

    def _of_link(self, link: Form, sources: int) -> Iterator[Cue]:
        path, landmark = route(link), landmark_of(link)
        if path.is_converse:
            yield "relation converse", 1
        if is_sideways(path.relation):
            yield "relation sideways", 1
        if link.op != "rel":
            yield "relation quantified", 1
        elif self._scene.value(landmark).bit_count() > 1:
            yield "relation indefinite", 1
        yield from self._of_phrase(landmark, self._scene.reached(path, sources))
