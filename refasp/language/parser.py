"""From an English sentence to ranked readings."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from refasp.core.domain.scene import Domain
from refasp.core.logic.forms import Form, Tree
from refasp.core.logic.syntax import Logic
from refasp.language.parsing import features
from refasp.language.parsing.cautions import cautions, inexpressible, made_definite
from refasp.language.parsing.derivations import Derivation, Deriver
from refasp.language.parsing.lexicon import lexicon_files
from refasp.language.parsing.lexicon.entries import FILLER, WORDS, Entry
from refasp.language.parsing.lexicon.lexicon import FOREIGN, OVERSHADOWED, Lexicon
from refasp.language.parsing.lexicon.lexicon_files import Entries
from refasp.language.semantics.equivalents import variants_for
from refasp.language.semantics.expression import Expression
from refasp.language.semantics.shapes import Shapes
from refasp.language.semantics.values import SceneValues
from refasp.language.vocabulary.tokens import Phrase, as_typed
from refasp.language.vocabulary.words import PREPOSITIONS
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
    extra: Entries = lexicon_files.read(())


class Reading(NamedTuple):
    """`written` is the form with the number of its nouns.

    `guesses` say which words were mended, taken loosely or passed over.
    """

    form: Form
    written: Tree
    probability: float
    guesses: tuple[str, ...]


class Parse(NamedTuple):
    """Readings, best first. If there are none, `failure` says why."""

    readings: tuple[Reading, ...] = ()
    unknown: tuple[str, ...] = ()
    failure: str = ""


class _Expressed(NamedTuple):
    """Derivations with forms of the logic, best first, and each form's meaning and tree."""

    derivations: list[Derivation]
    sources: dict[Form, tuple[Form, Tree]]
    failure: str = _NO_GRAMMAR


def load_model(source: str = ALGORITHM, lexicons: Sequence[str] = ()) -> ParserModel:
    model = model_files.read(source, [ALGORITHM])
    if model.algorithm != ALGORITHM:
        remedy = f"train one with the algorithm {ALGORITHM}"
        raise InputError(f"this is a model of {model.algorithm}", remedy, Place(source))
    with model_files.decoding(source):
        weights = {name: float(weight) for name, weight in model.parameters["weights"].items()}
        if not all(abs(weight) <= _HEAVIEST for weight in weights.values()):
            raise ValueError("a weight is out of range")
    return ParserModel(weights, lexicon_files.read(lexicons))


class Parser:
    """Reads English about one domain. The model is the shipped one unless another is given."""

    def __init__(self, domain: Domain, logic: Logic, model: ParserModel | None = None) -> None:
        weights, extra = model or load_model()
        self._shapes = Shapes(domain, logic)
        self.evaluator = Evaluator(domain, logic)
        self._scene = SceneValues(self.evaluator)
        self._lexicon = Lexicon(self._scene, self._shapes, extra)
        self._trusting = Deriver(self._scene, features.total(weights, is_trusted=True))
        self._doubting = Deriver(self._scene, features.total(weights, is_trusted=False))
        self._variants = variants_for(self._scene)

    def parse(self, sentence: str, referring: bool = False) -> Parse:
        """The readings. Unless they must be `referring`, the target plays no part."""
        words, mended, unknown = self._words(sentence, _anything if referring else _is_safe)
        if unknown:
            named = ", ".join(
                quoted(as_typed(word, sentence)[:40]) for word in unknown[:_MOST_NAMED]
            )
            more = ", …" if unknown[_MOST_NAMED:] else ""
            noun = "words" if unknown[1:] else "word"
            hint = _hint(unknown, self.evaluator.domain)
            return Parse((), unknown, f"unknown {noun} {named}{more}{hint}")
        found = self._referring(words) if referring else self._any(words)
        if not found.derivations:
            exclusive = _exclusive(words, self.evaluator.domain)
            if exclusive and found.failure == _NO_GRAMMAR:
                word = words[min(exclusive)]
                remedy = ": say which values are absent" if word in ("only", "just") else ""
                return Parse(failure=f'"{word}" has no reading here{remedy}')
            return Parse(failure=found.failure)
        readings = []
        for each, probability in _listed(found.derivations):
            meaning, written = found.sources[each.form]
            guesses = (
                *cautions(meaning, each.form, each.numbers, self._scene),
                *made_definite(meaning, each.form, words, self._shapes),
                *mended,
                *(_note(entry, sentence) for entry in each.noted),
            )
            readings.append(Reading(each.form, written, probability, tuple(dict.fromkeys(guesses))))
        return Parse(tuple(readings))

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
            spans[index, index + 1] = [each for each in senses if each.category != FILLER]
        rules = [rule for rule in self._lexicon.rules if allows(rule)]
        return self._expressed(deriver.derive(len(words), spans, rules), deriver)

    def _expressed(self, found: list[Derivation], deriver: Deriver) -> _Expressed:
        """If the logic cannot say the likeliest meaning, a less likely one is no substitute."""
        best: dict[Form, Derivation] = {}
        sources: dict[Form, tuple[Form, Tree]] = {}
        for each in found:
            expression = Expression(self._shapes, self._scene, self._variants, each.numbers)
            tree = expression.written(each.form)
            if each is found[0] and tree is None:
                obstacle = expression.obstacle(each.form)
                return _Expressed([], {}, inexpressible(each.form, obstacle, self._scene))
            if each is found[0] and each.doubt:
                return _Expressed([], {}, each.doubt)
            if tree is None or each.doubt:
                continue
            if (form := self._shapes.signature.canonical(tree)) not in best:
                names = ("infelicitous",) if self.evaluator.faults(form) else ()
                score, sources[form] = each.score + deriver.weight(names), (each.form, tree)
                best[form] = each._replace(form=form, score=score, features=each.features + names)
        return _Expressed(sorted(best.values(), key=lambda each: (-each.score, each.form)), sources)


def _note(entry: Entry, sentence: str) -> str:
    return entry.note.replace(WORDS, f'"{as_typed(entry.words, sentence)}"', 1)


def _hint(unknown: Phrase, domain: Domain) -> str:
    names = (each for each in domain.objects if each.casefold() in unknown)
    name = next(names, None)
    return f"; {shown(name)} is only an id, so give the object an attribute `name`" if name else ""


def _exclusive(words: Phrase, domain: Domain) -> list[int]:
    """The place of each "only" or "all" that cannot be passed over.

    They can in "only the red ones", and in "the cubes that are all red".
    """
    places = []
    for index, (before, word, after) in enumerate(
        zip(words, words[1:], words[2:], strict=False), 1
    ):
        is_only = word == "only" or (word == "just" and after not in PREPOSITIONS)
        is_inside = is_only and before not in _OPENERS and after != ","
        is_floating = before in _OPENERS or before in ("is", "are", "that", "which", "who")
        if (
            (before == "not" and word in ("only", "just"))
            or (is_inside and _is_manifold(domain))
            or (word in ("all", "both") and domain.relations and not is_floating)
        ):
            places.append(index)
    return places


def _is_manifold(domain: Domain) -> bool:
    """Whether an object can have several neighbours, or several values of one attribute."""
    held = ([name for name, _ in domain.properties_of(each)] for each in domain.objects)
    return bool(domain.relations) or any(len(set(names)) < len(names) for names in held)


def _is_literal(entry: Entry) -> bool:
    return not entry.is_guess and FOREIGN not in entry.features


def _is_safe(entry: Entry) -> bool:
    """Only the target can justify dropping a modifier, or overruling a word of the domain."""
    drops = entry.is_guess and entry.body.op == "object" and entry.category not in ("N", FILLER)
    return not drops and OVERSHADOWED not in entry.features


def _anything(_: Entry) -> bool:
    return True


def _listed(found: Sequence[Derivation]) -> list[tuple[Derivation, float]]:
    """The best derivation, and the others that are likely enough, each with its probability."""
    odds = [math.exp(each.score - found[0].score) for each in found]
    total = sum(odds)
    shares = [(each, share / total) for each, share in zip(found, odds, strict=True)]
    return [shares[0], *(pair for pair in shares[1:] if pair[1] >= _LISTED)]
