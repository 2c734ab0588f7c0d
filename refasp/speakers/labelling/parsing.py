"""Parsing many sentences. Those of one domain are one job, which any worker can do."""

from collections.abc import Sequence
from functools import cache, partial

from refasp.core.domain.scene import Domain
from refasp.core.logic.default import GENX
from refasp.language.parser import Parse, Parser, ParserModel
from refasp.support.errors import RefaspError
from refasp.support.parallel import Workers
from refasp.support.progress import track


def parse_each(
    model: ParserModel, sentences: Sequence[tuple[Domain, str]], workers: Workers
) -> list[Parse]:
    """The referring readings of each sentence in its domain, in order."""
    jobs: dict[int, tuple[Domain, list[str]]] = {}
    for domain, sentence in sentences:
        jobs.setdefault(id(domain), (domain, []))[1].append(sentence)
    results = track(workers.map(partial(parse_all, model), jobs.values()), "labelling", len(jobs))
    parses = dict(zip(jobs, map(iter, results), strict=True))
    return [next(parses[id(domain)]) for domain, _ in sentences]


def parse_all(
    model: ParserModel, job: tuple[Domain, Sequence[str]], referring: bool = True
) -> list[Parse]:
    """A parse for each sentence. One that is empty or too long only has a failure."""
    domain, sentences = job
    parser = Parser(domain, GENX, model)

    @cache
    def parse(sentence: str) -> Parse:
        try:
            return parser.parse(sentence, referring)
        except RefaspError as error:
            return Parse(failure=error.cause)

    return list(map(parse, sentences))
