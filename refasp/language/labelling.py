"""Parsing the sentences of a scene: one job, which any worker can do."""

from collections.abc import Sequence
from functools import cache

from refasp.domain.scene import Domain
from refasp.errors import RefaspError
from refasp.language.parser import Model, Parse, Parser


def parse_all(
    model: Model, job: tuple[Domain, Sequence[str]], referring: bool = True
) -> list[Parse]:
    """A parse for each sentence. One that is empty or too long only has a failure."""
    domain, sentences = job
    parser = Parser(domain, model)

    @cache
    def parse(sentence: str) -> Parse:
        try:
            return parser.parse(sentence, referring)
        except RefaspError as error:
            return Parse(failure=error.cause)

    return list(map(parse, sentences))
