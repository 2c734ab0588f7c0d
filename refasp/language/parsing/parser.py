"""From an English sentence to ranked readings."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from refasp.core.domain.scene import Domain
from refasp.core.logic.default import GENX
from refasp.core.logic.forms import Form, Tree, subforms
from refasp.core.logic.genx import OPERATORS
from refasp.core.logic.syntax import Logic
from refasp.language.expression import Expression
from refasp.language.parsing import entries, features
from refasp.language.parsing.cautions import cautions, inexpressible
from refasp.language.parsing.derivations import Derivation, Deriver
from refasp.language.parsing.entries import Entries, Entry
from refasp.language.parsing.lexicon import FOREIGN, OVERSHADOWED, Lexicon
from refasp.language.shapes import Shapes
from refasp.language.tokens import Phrase
from refasp.language.values import SceneValues
from refasp.readings.evaluator.evaluator import Evaluator
from refasp.support import model_files
from refasp.support.errors import InputError, LimitError, Place
from refasp.support.limits import MAX_WORDS
from refasp.support.names import normal, quoted, shown

ALGORITHM = "parser"

_MAX_CHARACTERS = 100 * MAX_WORDS
_HEAVIEST = 100
_MOST_NAMED = 10
# A reading is listed if it is at least this likely.
_LISTED = 0.02
# The best referring reading needs this share among those that refer. It needs more in a scene
# of GenX, where words are guessed at and a label must follow the corpus's conventions.
_SURE, _SURE_IN_GENX = 0.3, 0.7
# It may also fall at most this far, in log-odds, behind the best reading of all.
_FAR_FETCHED = 8.0

_OPENERS = frozenset({",", "the", "and", "please", "up", "me", "want", "need", "pick", "select"})
_NO_GRAMMAR = "the words are known, but do not make a description"

_Filter: TypeAlias = Callable[[Entry], bool]


class ParserModel(NamedTuple):
    """What training added to each feature's weight, and the user's own entries."""

    weights: Mapping[str, float]
    extra: Entries = entries.read(())


class Reading(NamedTuple):
    """`guesses` say which words were mended, taken loosely or passed over."""

    form: Form
    probability: float
    guesses: tuple[str, ...]


class Parse(NamedTuple):
    """Readings, best first. If there are none, `failure` says why.

    `written` has the form of each with the number of its nouns.
    """

    readings: tuple[Reading, ...] = ()
    unknown: tuple[str, ...] = ()
    failure: str = ""
    written: Mapping[Form, Tree] = {}


class _Expressed(NamedTuple):
    """Derivations with forms of the logic, best first, and the meaning that each form had."""

    derivations: list[Derivation]
    meanings: dict[Form, Form]
    failure: str = _NO_GRAMMAR


def load_model(source: str = ALGORITHM, lexicons: Sequence[str] = ()) -> ParserModel:
    model = model_files.read(source, [ALGORITHM])
    if model.algorithm != ALGORITHM:
        remedy = f"make one with train --algorithm {ALGORITHM}"
        raise InputError(f"this is a model of {model.algorithm}", remedy, Place(source))
    with model_files.decoding(source):
        weights = {name: float(weight) for name, weight in model.parameters["weights"].items()}
        if not all(abs(weight) <= _HEAVIEST for weight in weights.values()):
            raise ValueError("a weight is out of range")
    return ParserModel(weights, entries.read(lexicons))


class Parser:
    """Reads English about one domain. The model is the shipped one unless another is given."""

    def __init__(
        self, domain: Domain, model: ParserModel | None = None, logic: Logic = GENX
    ) -> None:
        weights, extra = model or load_model()
        self.evaluator = Evaluator(domain, logic)
        self._scene = SceneValues(self.evaluator)
        self._shapes = Shapes(self.evaluator.signature)
        self._lexicon = Lexicon(self._scene, self._shapes, extra)
        self._trusting = Deriver(self._scene, features.total(weights, is_trusted=True))
        self._doubting = Deriver(self._scene, features.total(weights, is_trusted=False))

    def parse(self, sentence: str, referring: bool = False) -> Parse:
        """The readings. Unless they must be `referring`, the target plays no part."""
        words, mended, unknown = self._words(sentence, _anything if referring else _is_safe)
        if unknown:
            named = ", ".join(quoted(word[:40]) for word in unknown[:_MOST_NAMED])
            more = ", …" if unknown[_MOST_NAMED:] else ""
            noun = "words" if unknown[1:] else "word"
            hint = _hint(unknown, self.evaluator.domain)
            return Parse((), unknown, f"unknown {noun} {named}{more}{hint}")
        found = self._referring(words) if referring else self._any(words)
        if not found.derivations:
            exclusive = _exclusive(words, self.evaluator.domain)
            if exclusive and found.failure == _NO_GRAMMAR:
                word = words[min(exclusive)]
                return Parse(failure=f'"{word}" has no reading here: say which values are absent')
            return Parse(failure=found.failure)
        readings, written = [], {}
        for each, probability in _listed(found.derivations):
            meaning = found.meanings[each.form]
            warnings = cautions(meaning, each.form, each.numbers, words, self._scene)
            guesses = tuple(dict.fromkeys((*warnings, *mended, *each.guesses)))
            readings.append(Reading(each.form, probability, guesses))
            tree = Expression(self._shapes, self._scene, each.numbers).written(meaning)
            assert tree is not None
            written[each.form] = tree
        return Parse(tuple(readings), written=written)

    def candidates(self, sentence: str) -> list[Derivation]:
        """The readings among which `referring` chooses, for training."""
        words, _, unknown = self._words(sentence, _anything)
        return [] if unknown else self._candidates(words).derivations

    def _any(self, words: Phrase) -> _Expressed:
        """Words mean what they say. If that gives no reading, guesses are fitted to the scene."""
        found = self._derive(self._doubting, words, _is_literal)
        if found.derivations or found.failure != _NO_GRAMMAR:
            return found
        return self._derive(self._trusting, words, _is_safe)

    def _candidates(self, words: Phrase) -> _Expressed:
        found = self._derive(self._trusting, words, _anything)
        plain = [each for each in found.derivations if OVERSHADOWED not in each.features]
        # If there is a yellow cube, then "the yellow cube" is never the orange one.
        if plain and features.MISFITS.isdisjoint(plain[0].features):
            return found._replace(derivations=plain)
        return found

    def _referring(self, words: Phrase) -> _Expressed:
        found = self._candidates(words)
        if not found.derivations:
            return found
        kept = [each for each in found.derivations if self.evaluator.refers(each.form)]
        if not kept or kept[0].score < found.derivations[0].score - _FAR_FETCHED:
            return _Expressed([], {}, "no reading refers to the target")
        _, probability = _listed(kept)[0]
        if probability < (_SURE_IN_GENX if self._lexicon.is_photograph else _SURE):
            return _Expressed([], {}, "several readings refer, and none is clearly the one meant")
        return found._replace(derivations=kept)

    def _words(
        self, sentence: str, allows: _Filter
    ) -> tuple[Phrase, tuple[str, ...], tuple[str, ...]]:
        """The words, what was done to mend them, and those that are still unknown."""
        sentence = sentence.strip()
        typed = self._lexicon.split(normal(sentence[:_MAX_CHARACTERS]))
        if len(typed) > MAX_WORDS or len(sentence) > _MAX_CHARACTERS:
            raise LimitError(f"the sentence is longer than {MAX_WORDS} words", "shorten it")
        if not typed:
            raise InputError("the sentence has no words", 'write one such as "the red cube"')
        meant = {word: self._lexicon.mended(word) for word in self._uncovered(typed, allows)}
        if not meant:
            return typed, (), ()
        words = tuple(each for word in typed for each in meant.get(word) or (word,))
        if left := self._uncovered(words, allows):
            return words, (), tuple(w for w in meant if {w, *meant[w]}.intersection(left)) or left
        return words, tuple(f'took "{w}" for "{" ".join(meant[w])}"' for w in meant if meant[w]), ()

    def _uncovered(self, words: Phrase, allows: _Filter) -> Phrase:
        spans = (
            span for span, each in self._lexicon.spans(words).items() if any(map(allows, each))
        )
        covered = {index for span in spans for index in range(*span)}
        return tuple(dict.fromkeys(w for index, w in enumerate(words) if index not in covered))

    def _derive(self, deriver: Deriver, words: Phrase, allows: _Filter) -> _Expressed:
        spans = {span: [*filter(allows, each)] for span, each in self._lexicon.spans(words).items()}
        for index in _exclusive(words, self.evaluator.domain):
            senses = spans.get((index, index + 1), [])
            spans[index, index + 1] = [each for each in senses if each.category != entries.FILLER]
        rules = [rule for rule in self._lexicon.rules if allows(rule[1])]
        return self._expressed(deriver.derive(len(words), spans, rules), deriver)

    def _expressed(self, found: list[Derivation], deriver: Deriver) -> _Expressed:
        """If the logic cannot say the likeliest meaning, a less likely one is no substitute."""
        best: dict[Form, Derivation] = {}
        meant: dict[Form, Form] = {}
        for each in found:
            form = each.form
            if not (self._shapes.is_genx and _is_of_genx(form)):
                expression = Expression(self._shapes, self._scene, each.numbers)
                tree = expression.written(form)
                if tree is None and each is found[0]:
                    return _Expressed(
                        [], {}, inexpressible(expression.obstacle(form), self.evaluator.logic)
                    )
                if tree is None:
                    continue
                form = self.evaluator.signature.canonical(tree)
            if form not in best:
                names = ("infelicitous",) if self.evaluator.faults(form) else ()
                score, meant[form] = each.score + deriver.weight(names), each.form
                best[form] = each._replace(form=form, score=score, features=each.features + names)
        return _Expressed(sorted(best.values(), key=lambda each: (-each.score, each.form)), meant)


def _hint(unknown: Phrase, domain: Domain) -> str:
    names = (each for each in domain.objects if each.casefold() in unknown)
    name = next(names, None)
    return f"; {shown(name)} is only an id, so give the object an attribute `name`" if name else ""


def _is_of_genx(meaning: Form) -> bool:
    return all(
        node.op in OPERATORS and not (node.op == "rel" and len(node.label) > 1)
        for node in subforms(meaning)
    )


def _exclusive(words: Phrase, domain: Domain) -> list[int]:
    """The place of each "only" that cannot be passed over, as it can in "only the red ones"."""
    places = []
    for index, (before, word, after) in enumerate(
        zip(words, words[1:], words[2:], strict=False), 1
    ):
        is_denied = before == "not" and word in ("only", "just")
        is_inside = word == "only" and before not in _OPENERS and after != ","
        if is_denied or (is_inside and _is_manifold(domain)):
            places.append(index)
    return places


def _is_manifold(domain: Domain) -> bool:
    """Whether an object can have several neighbours, or several values of one attribute."""
    held = ([name for name, _ in domain.properties_of(each)] for each in domain.objects)
    return bool(domain.relations) or any(len(set(names)) < len(names) for names in held)


def _is_literal(entry: Entry) -> bool:
    return not entry.guess and FOREIGN not in entry.features


def _is_safe(entry: Entry) -> bool:
    """Only the target can justify dropping a modifier, or overruling a word of the domain."""
    drops = (
        entry.guess and entry.body.op == "object" and entry.category not in ("N", entries.FILLER)
    )
    return not drops and OVERSHADOWED not in entry.features


def _anything(_: Entry) -> bool:
    return True


def _listed(found: Sequence[Derivation]) -> list[tuple[Derivation, float]]:
    """The best derivation, and the others that are likely enough, each with its probability."""
    odds = [math.exp(each.score - found[0].score) for each in found]
    total = sum(odds)
    shares = [(each, share / total) for each, share in zip(found, odds, strict=True)]
    return [shares[0], *(pair for pair in shares[1:] if pair[1] >= _LISTED)]
