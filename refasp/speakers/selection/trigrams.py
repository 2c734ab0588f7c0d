"""A trigram language model with Witten-Bell smoothing, kept as counts."""

import re
import sys
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache

from nltk.lm import Vocabulary, WittenBellInterpolated
from nltk.util import everygrams, trigrams

from refasp.support.names import normal

_START, _END, _UNKNOWN = "<s>", "</s>", "<UNK>"
# As is usual, a trigram that occurs once is left to the bigrams.
_LEAST_TRIGRAM_COUNT = 2


def _tokens(text: str) -> list[str]:
    return [_START, _START, *re.findall(r"\w+", normal(text).casefold()), _END]


def count(texts: Iterable[str]) -> dict[str, int]:
    """How often each n-gram occurs. Its words have spaces between them."""
    grams = (gram for text in texts for gram in everygrams(_tokens(text), max_len=3))
    counts = Counter(gram for gram in grams if gram[-1] != _START)
    return {
        " ".join(gram): number
        for gram, number in sorted(counts.items())
        if len(gram) < 3 or number >= _LEAST_TRIGRAM_COUNT
    }


class Trigrams:
    def __init__(self, counts: Mapping[str, int]) -> None:
        self._counts = counts
        # An unknown word is as likely as one that was seen once.
        counts = {**counts, _UNKNOWN: 1}
        words = [gram for gram in counts if " " not in gram]
        self._model = WittenBellInterpolated(3, vocabulary=Vocabulary([_START, *words]))
        for gram, number in counts.items():
            if not 1 <= number <= sys.maxsize:
                raise ValueError(f"a count of {number}")
            *context, word = gram.split(" ")
            table = self._model.counts[len(context) + 1]
            (table[tuple(context)] if context else table)[word] = int(number)
        # A search asks about the same few trigrams again and again.
        self._model.logscore = cache(self._model.logscore)

    def __reduce__(self) -> tuple[type["Trigrams"], tuple[Mapping[str, int]]]:
        return Trigrams, (self._counts,)

    def perplexity(self, text: str) -> float:
        return float(self._model.perplexity(trigrams(_tokens(text))))
