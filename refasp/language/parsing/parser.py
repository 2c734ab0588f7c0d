"""From an English sentence to ranked readings."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from refasp.domain.scene import Domain
from refasp.language.parsing import entries, features, number
from refasp.language.parsing.derivations import Derivation, Deriver
from refasp.language.parsing.entries import Entry, Grammar
from refasp.language.parsing.lexicon import FOREIGN, OVERSHADOWED, Lexicon
from refasp.language.tokens import Phrase
from refasp.logic.default import GENX
from refasp.logic.evaluator import Evaluator
from refasp.logic.forms import EQUAL, Form, Tree, subforms
from refasp.logic.syntax import Logic
from refasp.logic.vocabulary import is_foreign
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
_UNIVERSALS = frozenset({"all", "both", "each", "every"})
_NO_GRAMMAR = "the words are known, but do not make a description"

_Filter: TypeAlias = Callable[[Entry], bool]


class Model(NamedTuple):
    """What training added to each feature's weight, and the user's own entries."""

    weights: Mapping[str, float]
    extra: Grammar = entries.read(())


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


def load_model(source: str = ALGORITHM, lexicons: Sequence[str] = ()) -> Model:
    model = model_files.read(source, [ALGORITHM])
    if model.algorithm != ALGORITHM:
        remedy = f"make one with train --algorithm {ALGORITHM}"
        raise InputError(f"this is a model of {model.algorithm}", remedy, Place(source))
    with model_files.decoding(source):
        weights = {name: float(weight) for name, weight in model.parameters["weights"].items()}
        if not all(abs(weight) <= _HEAVIEST for weight in weights.values()):
            raise ValueError("a weight is out of range")
    return Model(weights, entries.read(lexicons))


class Parser:
    """Reads English about one domain. The model is the shipped one unless another is given."""

    def __init__(self, domain: Domain, model: Model | None = None, logic: Logic = GENX) -> None:
        if logic != GENX:
            raise InputError(f"English cannot be read in {logic.name}", "use genx")
        weights, extra = model or load_model()
        self.evaluator = Evaluator(domain)
        self._lexicon = Lexicon(domain, extra)
        self._trusting = Deriver(self.evaluator, features.total(weights, is_trusted=True))
        self._doubting = Deriver(self.evaluator, features.total(weights, is_trusted=False))

    def parse(self, sentence: str, referring: bool = False) -> Parse:
        """The readings. Unless they must be `referring`, the target plays no part."""
        words, mended, unknown = self._words(sentence, _anything if referring else _is_safe)
        if unknown:
            named = ", ".join(quoted(word[:40]) for word in unknown[:_MOST_NAMED])
            more = ", …" if unknown[_MOST_NAMED:] else ""
            return Parse((), unknown, f"unknown word{'s' * (len(unknown) > 1)} {named}{more}")
        if word := _exclusive(words, self.evaluator.domain):
            return Parse(failure=f'"{word}" has no reading here: say which values are absent')
        result = self._referring(words) if referring else self._any(words)
        readings = (
            each._replace(guesses=mended + each.guesses + self._cautions(each.form, words))
            for each in result.readings
        )
        return result._replace(readings=tuple(readings))

    def candidates(self, sentence: str) -> list[Derivation]:
        """The readings among which `referring` chooses, for training."""
        words, _, unknown = self._words(sentence, _anything)
        return [] if unknown else self._candidates(words)

    def _any(self, words: Phrase) -> Parse:
        """Words mean what they say. If that gives no reading, guesses are fitted to the scene."""
        found = self._derive(self._doubting, words, _is_literal)
        found = found or self._derive(self._trusting, words, _is_safe)
        return Parse(_readings(found), (), "" if found else _NO_GRAMMAR, _written(found))

    def _candidates(self, words: Phrase) -> list[Derivation]:
        found = self._derive(self._trusting, words, _anything)
        plain = [each for each in found if OVERSHADOWED not in each.features]
        # If there is a yellow cube, then "the yellow cube" is never the orange one.
        return plain if plain and features.MISFITS.isdisjoint(plain[0].features) else found

    def _referring(self, words: Phrase) -> Parse:
        found = self._candidates(words)
        if not found:
            return Parse(failure=_NO_GRAMMAR)
        kept = [each for each in found if self.evaluator.refers(each.form)]
        if not kept or kept[0].score < found[0].score - _FAR_FETCHED:
            return Parse(failure="no reading refers to the target")
        readings = _readings(kept)
        if readings[0].probability < (_SURE_IN_GENX if self._lexicon.is_photograph else _SURE):
            return Parse(failure="several readings refer, and none is clearly the one meant")
        return Parse(readings, written=_written(kept))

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

    def _derive(self, deriver: Deriver, words: Phrase, allows: _Filter) -> list[Derivation]:
        spans = {span: [*filter(allows, each)] for span, each in self._lexicon.spans(words).items()}
        rules = [rule for rule in self._lexicon.rules if allows(rule[1])]
        return deriver.derive(len(words), spans, rules)

    def _cautions(self, form: Form, words: Phrase) -> tuple[str, ...]:
        """Where the form says less than the words seem to."""
        found, is_universal = [], not _UNIVERSALS.isdisjoint(words[1:])
        for node in subforms(form):
            if is_foreign(node.op, node.label, self.evaluator.domain):
                found.append(
                    f"{shown(node.label[-1])} is not in the domain, so it holds of nothing"
                )
            elif is_universal and node.op == "rel" and node.label != (EQUAL,):
                (landmark,) = node.children
                if landmark.op != "a" and len(self.evaluator.value(landmark)) > 1:
                    found.append(
                        f"{shown(node.label[0])} needs only some of its landmarks, and not all"
                    )
        return tuple(dict.fromkeys(found))


def _exclusive(words: Phrase, domain: Domain) -> str | None:
    """An "only" that cannot be passed over, as it can in "only the red ones"."""
    for before, word, after in zip(words, words[1:], words[2:], strict=False):
        if before == "not" and word in ("only", "just"):
            return word
        if word == "only" and before not in _OPENERS and after != "," and _is_manifold(domain):
            return word
    return None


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


def _written(found: Sequence[Derivation]) -> dict[Form, Tree]:
    return {each.form: number.written(each.form, each.numbers) for each in found}


def _readings(found: Sequence[Derivation]) -> tuple[Reading, ...]:
    odds = [math.exp(each.score - found[0].score) for each in found]
    total = sum(odds)
    readings = [
        Reading(d.form, share / total, d.guesses) for d, share in zip(found, odds, strict=True)
    ]
    return (*readings[:1], *(each for each in readings[1:] if each.probability >= _LISTED))
