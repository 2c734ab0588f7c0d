"""The two kinds of file that `label` reads. Each is answered in the form that `train` reads."""

import json
import os
from collections.abc import Sequence

from refasp.core.domain.json_format import to_mapping
from refasp.core.domain.scene import Domain
from refasp.core.logic.default import GENX
from refasp.core.notation.printers import printer
from refasp.language.parser import Parse
from refasp.readings.evaluator.evaluator import Evaluator
from refasp.readings.evaluator.number import inflect
from refasp.speakers.corpora import own_labels
from refasp.speakers.corpora.sentences import CorpusSentence, SentenceCorpus
from refasp.support.errors import InputError
from refasp.support.wording import option

_UNPARSED = "unparsed:e"
_SPF = printer("spf", None, GENX)


def read(corpus: str, sentences: str | None) -> "SentenceBlocks | SentenceLines":
    if os.path.isdir(corpus):
        return SentenceBlocks(corpus, sentences)
    if sentences:
        raise InputError(
            f"{option('sentences')} is for a corpus folder", "name one, or leave it out"
        )
    return SentenceLines(corpus)


class SentenceBlocks:
    """The sentences of a corpus like GenX. As there, one with no parse is left out."""

    def __init__(self, folder: str, path: str | None) -> None:
        corpus = SentenceCorpus(folder)
        self._utterances = corpus.unlabelled(path)
        self.sentences = [(corpus.domain(each.scene), each.sentence) for each in self._utterances]

    def labels(self, parses: Sequence[Parse]) -> str:
        domains = (domain for domain, _ in self.sentences)
        return "".join(map(_block, self._utterances, domains, parses))


def _block(utterance: CorpusSentence, domain: Domain, parse: Parse) -> str:
    if not parse.readings:
        return ""
    label = _SPF.show(inflect(parse.readings[0].form, Evaluator(domain, GENX)))
    return f"{utterance.sentence}\n{label}\n{utterance.scene}\n\n"


class SentenceLines:
    """A user's JSON lines. Each label holds its whole domain, so the file can be moved."""

    def __init__(self, path: str) -> None:
        self.sentences: list[tuple[Domain, str]] = []
        self._copied: list[dict[str, object]] = []
        domains: dict[str, Domain] = {}
        for line, place in own_labels.lines(path, "sentence"):
            source = json.dumps([line["domain"], line.get("target")])
            if source not in domains:
                domains[source] = own_labels.domain_of(line, os.path.dirname(path), place)
            self.sentences.append((domains[source], line["sentence"]))
            speaker = {"speaker": line["speaker"]} if "speaker" in line else {}
            self._copied.append({"count": line.get("count", 1), **speaker})

    def labels(self, parses: Sequence[Parse]) -> str:
        return "".join(map(_line, self.sentences, self._copied, parses))


def _line(said: tuple[Domain, str], copied: dict[str, object], parse: Parse) -> str:
    domain, sentence = said
    form = (
        printer("ascii", domain, GENX).show(parse.readings[0].form) if parse.readings else _UNPARSED
    )
    record = {"sentence": sentence, "form": form, **copied, "domain": to_mapping(domain)}
    return f"{json.dumps(record)}\n"
