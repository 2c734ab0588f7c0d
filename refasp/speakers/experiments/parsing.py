"""Measuring the parser against labels, and against the realiser."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from refasp.core.logic.default import GENX
from refasp.core.logic.forms import Form
from refasp.language.parser import Parse, ParserModel
from refasp.language.realiser import Realiser
from refasp.readings.evaluator.evaluator import Evaluator
from refasp.speakers.corpora.sentences import CorpusSentence, SceneSentences, SentenceCorpus
from refasp.speakers.labelling.parsing import parse_all
from refasp.support.parallel import Workers


class ParseCounts(NamedTuple):
    """Of the `labelled` sentences, --referring gave a form to `parsed`, and the label to `exact`.

    Without it, the best reading was the label for `blind_exact`, and had its value for
    `blind_value`. Of the `rejected` sentences, which have no form, it labelled `accepted`.
    """

    labelled: int = 0
    parsed: int = 0
    exact: int = 0
    blind_exact: int = 0
    blind_value: int = 0
    rejected: int = 0
    accepted: int = 0

    def shares(self) -> dict[str, tuple[int, int]]:
        return {
            "precision": (self.exact, self.parsed),
            "recall": (self.exact, self.labelled),
            "strict_precision": (self.exact, self.parsed + self.accepted),
            "blind_exact": (self.blind_exact, self.labelled),
            "blind_value": (self.blind_value, self.labelled),
        }


def total(counts: Iterable[ParseCounts]) -> ParseCounts:
    return ParseCounts(*map(sum, zip(*counts, strict=True)))


def measure(
    corpus: SentenceCorpus, model: ParserModel, test: Sequence[CorpusSentence], workers: Workers
) -> ParseCounts:
    return total(workers.map(partial(_count, model), corpus.by_scene(test)))


def _count(model: ParserModel, scene: SceneSentences) -> ParseCounts:
    domain, utterances = scene
    job, value = (domain, [each.sentence for each in utterances]), Evaluator(domain, GENX).value
    chosen, blind = (map(_best, parse_all(model, job, referring)) for referring in (True, False))
    rows = list(zip((each.form for each in utterances), chosen, blind, strict=True))
    labelled = [(label, form, guess) for label, form, guess in rows if label]
    rejected = [form for label, form, _ in rows if not label]
    guessed = [(label, guess) for label, _, guess in labelled if guess]
    return ParseCounts(
        labelled=len(labelled),
        parsed=len([form for _, form, _ in labelled if form]),
        exact=len([form for label, form, _ in labelled if form == label]),
        blind_exact=len([guess for label, guess in guessed if guess == label]),
        blind_value=len([guess for label, guess in guessed if value(guess) == value(label)]),
        rejected=len(rejected),
        accepted=len([form for form in rejected if form]),
    )


def round_trips(
    corpus: SentenceCorpus, model: ParserModel, labelled: Sequence[CorpusSentence], workers: Workers
) -> tuple[int, int]:
    """How many forms keep their value when said and parsed, of how many. Repeats count once."""
    results = workers.map(partial(_keep_value, model), corpus.by_scene(labelled))
    kept = [each for scene in results for each in scene]
    return kept.count(True), len(kept)


def _keep_value(model: ParserModel, scene: SceneSentences) -> list[bool]:
    forms = sorted({each.form for each in scene.utterances if each.form})
    texts, value = (
        list(map(Realiser(scene.domain, GENX).say, forms)),
        Evaluator(scene.domain, GENX).value,
    )
    heard = map(_best, parse_all(model, (scene.domain, texts), referring=False))
    return [bool(new and value(new) == value(old)) for old, new in zip(forms, heard, strict=True)]


def _best(parse: Parse) -> Form | None:
    return parse.readings[0].form if parse.readings else None
